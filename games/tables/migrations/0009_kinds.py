from typing import Any

from django.db import migrations, models
from django.db.models import Q

from games.tables.models import entry_kinds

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
    dependencies = [("tables", "0008_company")]
    operations = [
        migrations.AlterField("move", "kind", models.CharField(choices=entry_kinds, max_length=8)),
        migrations.AddField(
            "table", "kind", models.CharField(default="casual", help_text="Names its terms.", max_length=24)
        ),
        migrations.RunPython(fill_kinds, migrations.RunPython.noop),
    ]
