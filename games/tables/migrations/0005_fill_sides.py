from typing import Any

from django.db import migrations
from django.db.models import F, Q


def fill(apps: Any, schema_editor: Any) -> None:
    # Every table so far has two sides.
    apps.get_model("tables", "Seat").objects.update(side=F("number") % 2)
    tables = apps.get_model("tables", "Table").objects
    tables.filter(Q(listed=True) | Q(rated=True)).update(public=True)
    tables.filter(spectators=False).update(duplicate=True)


class Migration(migrations.Migration):
    dependencies = [("tables", "0004_replays")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
