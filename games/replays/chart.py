"""The totals, hand by hand, as a line chart."""

from typing import NamedTuple

from games.engine import Game
from games.live.fragments import Fragment, fragment
from games.tables.board.scores import Side

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 310, 10, 140


class Mark(NamedTuple):
    at: int
    label: int


@fragment("replays/chart.html")
class Chart(Fragment):
    lines: tuple[tuple[Side, str], ...]
    levels: tuple[Mark, ...]
    hands: tuple[Mark, ...]


def chart(game: Game, sides: tuple[Side, ...]) -> Chart | None:
    if not game.sheet:
        return None
    totals = [game.start.totals, *(tuple(side.total for side in hand.sides) for hand in game.sheet)]
    low, high = min(0, *map(min, totals)), max(1, *map(max, totals))
    step = next(size for power in range(1, 12) for size in (10**power // 2, 10**power) if (high - low) / size <= 5)

    def x(hand: int) -> int:
        return round(_LEFT + (_RIGHT - _LEFT) * hand / len(game.sheet))

    def y(total: int) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (total - low) / (high - low))

    return Chart(
        tuple(
            (side, " ".join(f"{x(hand)},{y(row[side.number])}" for hand, row in enumerate(totals))) for side in sides
        ),
        tuple(Mark(y(level), level) for level in range(-(-low // step) * step, high + 1, step)),
        tuple(Mark(x(hand), hand) for hand in range(1, len(totals), 1 + len(totals) // 14)),
    )
