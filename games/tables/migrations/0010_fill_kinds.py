from typing import Any

from django.db import migrations
from django.db.models import Q

# A later line wins.
KINDS = {
    "open-play": ~Q(event_url=""),
    "fixture": Q(resumable=True),
    "ranked": Q(rated=True),
    "ranked-partners": Q(rated=True, arranged=True),
    "duplicate": Q(duplicate=True),
    "practice": Q(practice=True),
    "lesson": Q(guided=True),
}


def fill_kinds(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("tables", "Table").objects.using(schema_editor.connection.alias)
    for kind, condition in KINDS.items():
        tables.filter(condition).update(kind=kind)


class Migration(migrations.Migration):
    dependencies = [("tables", "0009_kinds")]
    operations = [migrations.RunPython(fill_kinds, migrations.RunPython.noop)]
