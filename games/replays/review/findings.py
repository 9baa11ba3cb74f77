"""What the expert makes of each bid and card, and what that adds up to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from random import Random
from statistics import fmean
from typing import NamedTuple

from games.engine import Bid, Play, seat_view
from games.replays.timeline import Moment, game_before


class Finding(NamedTuple):
    """`chance` is that of the actor's side winning after moment `at`. Only a mistake has a `better` and a `gain`."""

    at: int
    chance: float
    better: str = ""
    gain: float = 0.0


class Estimate(NamedTuple):
    at: int
    chances: tuple[float, ...]  # by side


def decisions(moments: Sequence[Moment]) -> list[int]:
    return [at for at, moment in enumerate(moments) if isinstance(moment.action, Bid | Play)]


def judge(moments: Sequence[Moment], at: int) -> Finding:
    from games.bots.search.assessing import judge_action  # numba is slow to import, and pages never need it

    _state, seat, action, _by = moments[at]
    assert action is not None
    judgement = judge_action(seat_view(game_before(moments, at), seat), action, Random(at))
    assert judgement is not None
    finding = Finding(at, round(judgement.chance, 4))
    if judgement.is_mistake:
        return finding._replace(better=str(judgement.best), gain=round(judgement.gain, 4))
    return finding


def mistakes(findings: Sequence[Finding]) -> list[Finding]:
    """The costliest first."""
    return sorted((finding for finding in findings if finding.better), key=lambda finding: -finding.gain)


def estimates(moments: Sequence[Moment], findings: Sequence[Finding]) -> Iterator[Estimate]:
    """One after the bidding and after each trick.

    Seats that see different cards disagree, so a line through every finding would zigzag. Each of these pools a round
    of the table: a side's seats are averaged, and the sides are scaled to add up to 1.
    """
    rules = moments[0].state.rules
    for _round, of_round in groupby(findings, lambda finding: _round_of(moments, finding.at)):
        by_side: dict[int, list[float]] = defaultdict(list)
        for finding in of_round:
            seat = moments[finding.at].seat
            assert seat is not None
            by_side[rules.side_of(seat)].append(finding.chance)
        if len(by_side) == rules.sides:
            sides = [fmean(by_side[side]) for side in range(rules.sides)]
            total = sum(sides)
            yield Estimate(finding.at, tuple(side / total if total else 1 / rules.sides for side in sides))
    if (outcome := moments[-1].state.game.outcome) and outcome.winner is not None:
        yield Estimate(len(moments) - 1, tuple(float(side == outcome.winner) for side in range(rules.sides)))


def _round_of(moments: Sequence[Moment], at: int) -> tuple[int, int]:
    """The hand, and the trick within it. The bidding, in which not every seat need speak, comes first."""
    game = moments[at - 1].state.game
    assert game.hand is not None
    return game.deals_done, -1 if isinstance(moments[at].action, Bid) else len(game.hand.plays) // game.rules.players
