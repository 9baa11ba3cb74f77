from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Q


def split_blocked_pairs(apps: Any, schema_editor: Any) -> None:
    """A block now ends a pair, and the blocker's invitation. These were blocked before it did."""
    blocks = apps.get_model("players", "Block").objects
    by_player = Exists(blocks.filter(blocker=OuterRef("player"), blocked=OuterRef("partner")))
    by_partner = Exists(blocks.filter(blocker=OuterRef("partner"), blocked=OuterRef("player")))
    apps.get_model("ranked", "Partnership").objects.filter(by_player | (by_partner & Q(accepted=True))).delete()


class Migration(migrations.Migration):
    dependencies = [("ranked", "0002_first_rule_sets"), ("players", "0002_blocks_notices_and_bans")]
    operations = [migrations.RunPython(split_blocked_pairs, migrations.RunPython.noop)]
