"""The games that the home page deals at one tap."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.engine import PRESETS, Cards
from games.tables.choosing.summary import top_cards
from games.tables.wording.rules import PRESET_WORDS

_FEATURED = {"classic": _("Ace high, with nil"), "jjd": _("Bid as a team"), "deuces-high": _("Four deuces on top")}


class Featured(NamedTuple):
    preset: str
    title: Any
    line: Any
    cards: Cards


def featured_games() -> list[Featured]:
    return [Featured(name, PRESET_WORDS[name][0], line, top_cards(PRESETS[name])) for name, line in _FEATURED.items()]
