from typing import Any

from django.db import migrations
from django.db.models import Q

SAYINGS = (" would like to be your friend.", " is now your friend.", " invites you to ", " has removed you from ")


def find_whom_they_name(apps: Any, schema_editor: Any) -> None:
    notices = apps.get_model("players", "Notice").objects
    members = apps.get_model("players", "Player").objects.filter(is_guest=False)
    naming = Q(*(Q(text__contains=saying) for saying in SAYINGS), _connector=Q.OR)
    for pk, text in list(notices.filter(naming).values_list("pk", "text")):
        name, _space, rest = text.partition(" ")
        if f" {rest}".startswith(SAYINGS):
            notices.filter(pk=pk).update(about=members.filter(username=name).first())


class Migration(migrations.Migration):
    dependencies = [("players", "0007_notice_about")]

    operations = [migrations.RunPython(find_whom_they_name, migrations.RunPython.noop)]
