import secrets
from typing import Any

from django.db import migrations


def fill(apps: Any, schema_editor: Any) -> None:
    membership = apps.get_model("seasons", "Membership")
    members, places = (apps.get_model("seasons", name).objects for name in ("Member", "Place"))
    for league in apps.get_model("seasons", "League").objects.all():
        league.invite_token = secrets.token_urlsafe(16)  # the new column gave every row the same one
        league.save(update_fields=["invite_token"])
        present = {"player__isnull": False, "player__deleted_at": None}
        entered = members.filter(season__league=league, **present).order_by("-entry__entered_at")
        since = dict(entered.values_list("player", "entry__entered_at"))
        stood_in = places.filter(entry__season__league=league, substitute__deleted_at=None)
        others = {*league.organisers.values_list("pk", flat=True), *stood_in.values_list("substitute", flat=True)}
        membership.objects.bulk_create(
            [membership(league=league, player_id=player, joined_at=at) for player, at in since.items()]
            + [membership(league=league, player_id=player) for player in others - {None, *since}],
            batch_size=500,
            ignore_conflicts=True,
        )


class Migration(migrations.Migration):
    dependencies = [("seasons", "0006_members_and_hiding")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
