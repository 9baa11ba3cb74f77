"""A review in words and as a chart."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine import Action, Bid, Play, parse_action
from games.live.fragments import Fragment, fragment
from games.replays.chart import Mark
from games.replays.review.findings import Accuracy, Finding, accuracy, estimates, made_by, mistakes
from games.replays.timeline import Moment, game_before, stops
from games.tables.board.scores import Side, sides_of
from games.tables.wording.cards import action_name, bid_name, card_name
from games.tables.wording.reasons import reason_in_words

MOST_SHOWN = 6
_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 312, 10, 140


class Mistake(NamedTuple):
    at: int  # the moment before it, when the choice was still open
    seat: int
    name: str
    hand: int
    trick: int | None  # None for a bid
    made: str
    better: str
    chance: int  # in hundredths, as `gain` is
    gain: int
    reason: str = ""


@fragment("replays/note.html")
class Note(Fragment):
    mistake: Mistake | None = None
    is_next: bool = False


class Spot(NamedTuple):
    x: int
    y: int
    mistake: Mistake


class Report(NamedTuple):
    lines: list[tuple[Side, str]]
    levels: list[Mark]
    hands: list[Mark]
    spots: list[Spot]  # the costliest first
    counts: list[tuple[str, int]]  # of mistakes, by seat
    accuracies: Sequence[tuple[str, Accuracy]] = ()


def note(
    moments: Sequence[Moment], findings: Sequence[Finding], at: int, seat: int | None, reader: int | None = None
) -> Note:
    """For the viewer, just before and just after a mistake. A `seat`'s view has only its own: they name its cards."""
    for finding in findings:
        if finding.better and finding.at in (at, at + 1) and seat in (None, moments[finding.at].seat):
            return Note(in_words(moments, finding, reader), is_next=finding.at > at)
    return Note()


def report(
    moments: list[Moment], findings: Sequence[Finding], seat: int, only: int | None, reader: int | None = None
) -> Report:
    """With `seat`'s side first, and the mistakes of everyone or of `only` one seat. The `reader`'s seat is "you"."""
    table = moments[-1].view(seat)
    sides, curve = sides_of(table), list(estimates(moments, findings))
    drawn = sides[:1] if len(sides) == 2 else sides  # the second of two would be the first upside down

    def x(at: int) -> int:
        return round(_LEFT + (_RIGHT - _LEFT) * at / (len(moments) - 1))

    def y(chance: float) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * chance)

    def spot(finding: Finding) -> Spot:
        mistake = in_words(moments, finding, reader)
        side = drawn[0].number if len(drawn) == 1 else table.rules.side_of(mistake.seat)
        near = min(curve, key=lambda estimate: abs(estimate.at - finding.at), default=None)
        return Spot(x(near.at if near else finding.at), y(near.chances[side] if near else 0.5), mistake)

    found = mistakes(findings)
    # A hand that was thrown in has no number.
    deals = {
        len(moments[at].state.game.sheet) + 1: at for at in stops(moments)["hands"] if not moments[at].state.is_over
    }
    counts = Counter(moments[finding.at].seat for finding in found)
    starts = [Mark(x(at), number) for number, at in deals.items()]
    return Report(
        lines=[(side, " ".join(f"{x(at)},{y(chances[side.number])}" for at, chances in curve)) for side in drawn],
        levels=[Mark(y(level / 100), level) for level in range(0, 101, 25)],
        hands=starts[:: 1 + len(starts) // 16],
        spots=[spot(finding) for finding in found if only in (None, moments[finding.at].seat)][:MOST_SHOWN],
        counts=[(name, counts[number]) for number, name in enumerate(table.names)],
        accuracies=[
            (name, accuracy(moments, made_by(moments, findings, number))) for number, name in enumerate(table.names)
        ],
    )


def in_words(moments: Sequence[Moment], finding: Finding, reader: int | None) -> Mistake:
    (_state, seat, action, _by), better = moments[finding.at], parse_action(finding.better)
    game = game_before(moments, finding.at)
    assert seat is not None
    assert action is not None
    assert game.hand is not None
    names = moments[finding.at].view(seat).names
    who = "" if seat == reader else names[seat]
    return Mistake(
        at=finding.at - 1,
        seat=seat,
        name=who or _("You"),
        hand=len(game.sheet) + 1,
        trick=sum(game.hand.tricks) + 1 if isinstance(action, Play) else None,
        made=_in_place_of(action, better),
        better=action_name(better),
        chance=round(100 * finding.chance),
        gain=round(100 * finding.gain),
        reason=reason_in_words(finding.reason, better, names, who) if finding.reason else "",
    )


def _in_place_of(made: Action, better: Action) -> str:
    """What follows "should bid 3, not", with the verb only if it is another."""
    match made, better:
        case Play(card), Play():
            return _("the %(card)s") % {"card": card_name(card)}
        case Bid() as bid, Bid():
            return bid_name(bid)
    return action_name(made)
