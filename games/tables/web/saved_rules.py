"""House rules that a player has saved under a name."""

from django.utils.translation import gettext as _

from games.engine.rules import Rules
from games.live.refusals import Refused
from games.players.models import Player

MOST_SAVED = 20


def save_rules(player: Player, name: str, rules: Rules) -> None:
    """A name that is in use is given the new rules. Tables and seasons keep copies, so none of them changes."""
    if player.saved_rules.exclude(name=name).count() >= MOST_SAVED:
        raise Refused(_("You have %(most)d saved games already. Delete one first.") % {"most": MOST_SAVED})
    player.saved_rules.update_or_create(name=name, defaults={"rules": rules.options()})
