"""Score slips to cut apart, with room for as many hands as the rules are likely to take."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine import Rules
from leagues.tournaments.live.bracket import Bracket
from leagues.tournaments.live.reading import Reading
from leagues.tournaments.models import Game
from leagues.tournaments.running.tables import waiting

_MOST_HANDS = {3: 5, 2: 14, 1: 32}  # on a slip, by how many share a page
_POINTS_A_HAND = 40  # in a slow game


class Slip(NamedTuple):
    """With no values, a blank one."""

    names: Sequence[str] = ("", "")
    table: int | None = None
    round: int | None = None
    game: int | None = None  # its number in a bracket


class Layout(NamedTuple):
    to_a_page: int
    hands: range


def layout_for(rules: Rules) -> Layout:
    """A game that is level after its last hand plays another."""
    most = rules.fixed_hands or (rules.max_hands and rules.max_hands + 1) or _MOST_HANDS[1]
    likely = rules.fixed_hands or min(most, rules.target // _POINTS_A_HAND + 2)
    to_a_page = next((slips for slips, hands in _MOST_HANDS.items() if likely <= hands), 1)
    return Layout(to_a_page, range(1, 1 + min(most, _MOST_HANDS[to_a_page])))


def pages_of_slips(reading: Reading, to_a_page: int) -> list[list[Slip]]:
    """The games at tables, then those that wait. Blank ones fill their last page, and one more."""
    seated = [game for game in reading.games if game.table_number and not game.meeting.is_over]
    games = [*sorted(seated, key=lambda game: game.table_number or 0), *waiting(reading.games)]
    numbers = Bracket(reading).numbers if games and reading.tournament.is_knockout else {}
    slips = [_slip(reading, game, numbers.get(game.key)) for game in games]
    slips += [Slip()] * (-len(slips) % to_a_page + to_a_page)
    return [slips[first : first + to_a_page] for first in range(0, len(slips), to_a_page)]


def _slip(reading: Reading, game: Game, number: int | None) -> Slip:
    return Slip([reading.name_of(side) for side in game.sides], game.table_number, game.round, number)
