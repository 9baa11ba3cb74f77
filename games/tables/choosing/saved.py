"""House rules that a player keeps under a name."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _

from games.engine import Rules
from games.live.refusals import Refused
from games.players.models import Player
from games.tables.storage.codec import stored_rules

MOST_SAVED = 20
LONGEST_RULES_NAME = 40
_TOO_MANY = _("You have %(most)d saved games already. Delete one first.")
_NAME_USED = _("You already have a saved game called “%(name)s”. Choose another name, or replace it.")


def saved_by(player: Player | None) -> dict[str, Rules]:
    return {game.name: stored_rules(game.rules) for game in player.saved_rules.all()} if player else {}


def why_not_saved(saved: Mapping[str, Rules], name: str, rules: Rules, may_replace: bool) -> str | None:
    if name not in saved and len(saved) >= MOST_SAVED:
        return _TOO_MANY % {"most": MOST_SAVED}
    if saved.get(name, rules) != rules and not may_replace:
        return _NAME_USED % {"name": name}
    return None


def save_rules(player: Player, name: str, rules: Rules) -> None:
    """A name that is in use is given the new rules. Tables and seasons keep copies, so none of them changes."""
    if player.saved_rules.exclude(name=name).count() >= MOST_SAVED:
        raise Refused(_TOO_MANY % {"most": MOST_SAVED})
    player.saved_rules.update_or_create(name=name, defaults={"rules": rules.options()})
