import secrets

from django.db import migrations


def fill(apps, schema_editor):
    League, Member, Membership, Place = (
        apps.get_model("seasons", name) for name in ("League", "Member", "Membership", "Place")
    )
    for league in League.objects.all():
        league.invite_token = secrets.token_urlsafe(16)  # the new column gave every row the same one
        league.save(update_fields=["invite_token"])
        present = {"player__isnull": False, "player__deleted_at": None}
        entered = Member.objects.filter(season__league=league, **present).order_by("-entry__entered_at")
        since = dict(entered.values_list("player", "entry__entered_at"))
        stood_in = Place.objects.filter(entry__season__league=league, substitute__deleted_at=None)
        others = {*league.organisers.values_list("pk", flat=True), *stood_in.values_list("substitute", flat=True)}
        Membership.objects.bulk_create(
            [Membership(league=league, player_id=player, joined_at=at) for player, at in since.items()]
            + [Membership(league=league, player_id=player) for player in others - {None, *since}],
            batch_size=500,
            ignore_conflicts=True,
        )


class Migration(migrations.Migration):
    dependencies = [("seasons", "0006_members_and_hiding")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
