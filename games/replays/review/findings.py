"""What the expert makes of each bid and card, and what that adds up to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from games.bots.search.explaining.reasons import Fact, Reason
from games.engine import LOOK, Bid, Play, Say, SeatView, seat_view
from games.replays.timeline import Moment, game_before
from games.tables.models import By


class Finding(NamedTuple):
    """`chance` is that of the actor's side winning after moment `at`. Only a mistake has a `better` and a `gain`.

    A mistake may have a `reason`, and the `answers` that would put it right if it can be set as a drill.
    """

    at: int
    chance: float
    better: str = ""
    gain: float = 0.0
    accuracy: float | None = None
    reason: Reason | None = None
    answers: Sequence[str] = ()

    @classmethod
    def from_json(cls, row: Sequence[Any]) -> "Finding":
        finding = cls(*row)
        if finding.reason is None:
            return finding
        reason = Reason(*finding.reason)
        return finding._replace(reason=reason._replace(fact=reason.fact and Fact(*reason.fact)))


class Accuracy(NamedTuple):
    """In hundredths. None where there was no decision to count."""

    bidding: int | None
    play: int | None


class Estimate(NamedTuple):
    at: int
    chances: tuple[float, ...]  # by side


def decisions(moments: Sequence[Moment]) -> list[int]:
    return [at for at, moment in enumerate(moments) if isinstance(moment.action, Bid | Play)]


def judge(moments: Sequence[Moment], at: int) -> Finding:
    # numba is slow to import, and pages never need it.
    from games.bots.search.assessing import judge_action, right_answers

    _state, seat, action, _by = moments[at]
    assert action is not None
    view, rng = seat_view(game_before(moments, at), seat), Random(at)
    judgement = judge_action(view, action, rng)
    assert judgement is not None
    finding = Finding(at, round(judgement.chance, 4), accuracy=judgement.accuracy and round(judgement.accuracy, 3))
    if not judgement.is_mistake:
        return finding
    finding = finding._replace(better=str(judgement.best), gain=round(judgement.gain, 4), reason=judgement.reason)
    if judgement.reason and _is_a_persons(moments[at]) and _is_a_plain_choice(view):
        return finding._replace(answers=[str(answer) for answer in right_answers(view, action, judgement.best, rng)])
    return finding


def _is_a_persons(moment: Moment) -> bool:
    return moment.by == By.PERSON and bool(moment.state.id)  # an upload's players are nobody's account


def _is_a_plain_choice(view: SeatView) -> bool:
    return not any(action == LOOK or isinstance(action, Say) for action in view.legal)


def made_by(moments: Sequence[Moment], findings: Sequence[Finding], seat: int) -> list[Finding]:
    """The decisions of whoever had a seat at the end: not a predecessor's, a stand-in's or the clock's."""
    person = moments[-1].state.seats[seat].person
    makers = (By.PERSON,) if person else (By.PERSON, By.BOT)  # a record need not say which moves were a bot's

    def is_theirs(moment: Moment) -> bool:
        return moment.seat == seat and moment.by in makers and (not person or moment.state.seat_of(person.id) == seat)

    return [finding for finding in findings if is_theirs(moments[finding.at])]


def accuracy(moments: Sequence[Moment], findings: Sequence[Finding]) -> Accuracy:
    def mean_of(kind: type) -> int | None:
        marks = [it.accuracy for it in findings if it.accuracy is not None and isinstance(moments[it.at].action, kind)]
        return round(100 * fmean(marks)) if marks else None

    return Accuracy(mean_of(Bid), mean_of(Play))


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
