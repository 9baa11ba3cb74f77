"""The figures of a match, added up game by game."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import ceil
from statistics import fmean
from typing import Any

from games.bots.arena.intervals import ratio_interval, share_interval
from games.bots.arena.match import A, B, Match, PlayedGame
from games.engine import Item
from games.engine.scoring import SideScore


@dataclass
class Figures:
    """One contestant's counts, over every side that it held."""

    wins: int = 0
    contracts: int = 0
    sets: int = 0
    bags: int = 0
    nils_bid: int = 0
    nils_made: int = 0
    move_seconds: list[float] = field(default_factory=list)

    def add(self, score: SideScore) -> None:
        self.contracts += score.contract > 0
        self.sets += score.was_set
        self.bags += sum(line.count for line in score.lines if line.item is Item.BAGS)
        self.nils_bid += sum(line.item in (Item.NIL_MADE, Item.NIL_FAILED) for line in score.lines)
        self.nils_made += sum(line.item is Item.NIL_MADE for line in score.lines)

    @property
    def move_ms_mean(self) -> float:
        return round(1000 * fmean(self.move_seconds), 3)

    @property
    def move_ms_p95(self) -> float:
        return round(1000 * sorted(self.move_seconds)[ceil(0.95 * len(self.move_seconds)) - 1], 3)


@dataclass
class Pair:
    """How A did in two games on the same deals."""

    wins: int = 0
    margin: float = 0
    hands: int = 0


_BY_CONTESTANT = ("wins", "contracts", "sets", "bags", "nils_bid", "nils_made", "move_ms_mean", "move_ms_p95")


def summarise(match: Match, games: Iterable[PlayedGame]) -> dict[str, Any]:
    """What `--json` prints, from all the match's games in order. A figure by contestant is `[a, b]`."""
    both = Figures(), Figures()
    pairs: list[Pair] = []
    for number, game in enumerate(games):
        if number % 2 == 0:
            pairs.append(Pair())
        pairs[-1].wins += game.winner == A
        pairs[-1].margin += _margin(game)
        pairs[-1].hands += len(game.sheet)
        for who, figures in enumerate(both):
            figures.wins += game.winner == who
            figures.move_seconds += game.move_seconds[who]
        for hand in game.sheet:
            for who, score in zip(game.lineup, hand.sides, strict=True):
                both[who].add(score)

    margins, hands = [pair.margin for pair in pairs], [pair.hands for pair in pairs]
    margin_interval = ratio_interval(margins, hands)
    return {
        "bots": list(match.names),
        "seed": match.seed,
        "games": match.games,
        "hands": sum(hands),
        "draws": match.games - both[A].wins - both[B].wins,
        "win_rate": round(both[A].wins / match.games, 4),
        "win_rate_ci95": [round(end, 4) for end in share_interval([pair.wins / 2 for pair in pairs])],
        "margin_per_hand": round(sum(margins) / sum(hands), 3),
        "margin_per_hand_ci95": margin_interval and [round(end, 3) for end in margin_interval],
        **{name: [getattr(figures, name) for figures in both] for name in _BY_CONTESTANT},
    }


def _margin(game: PlayedGame) -> float:
    """A's final total, less the mean of B's."""
    totals = [side.total for side in game.sheet[-1].sides]
    own = totals.pop(game.lineup.index(A))
    return own - fmean(totals)
