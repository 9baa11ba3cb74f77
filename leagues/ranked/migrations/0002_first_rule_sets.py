from typing import Any

from django.db import migrations

FIRST = [
    ("Classic", "classic", "Partners, nil and blind nil. First to 500, or out at −200."),
    ("Deuces High", "deuces-high", "The four twos are the top trumps. Out at −200."),
]


def add_rule_sets(apps: Any, schema_editor: Any) -> None:
    for position, (name, preset, description) in enumerate(FIRST, 1):
        fields = {"rules": {"preset": preset, "floor": -200}, "description": description, "position": position}
        apps.get_model("ranked", "RuleSet").objects.get_or_create(name=name, defaults=fields)


class Migration(migrations.Migration):
    dependencies = [("ranked", "0001_initial")]
    operations = [migrations.RunPython(add_rule_sets, migrations.RunPython.noop)]
