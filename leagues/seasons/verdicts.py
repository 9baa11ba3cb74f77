"""A fixture's result as one value. Every change to it goes through `give`, which keeps what an undo will need."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db.models import F
from django.utils.translation import gettext as _

from games.engine.ending import leader
from games.live.refusals import Refused
from games.players.mentions import unmarked
from games.players.models import Player
from games.sheets import keeping
from leagues.pairing.states import CHANGES, Change, State
from leagues.seasons.changes import log, tell_fixture
from leagues.seasons.models import Fixture, Outcome


class Verdict(NamedTuple):
    """The default is no result yet. All but `forfeited`, which has entries' ids, are the fixture's columns."""

    outcome: str = Outcome.PENDING
    points: list[int] | None = None
    winner: int | None = None
    forfeited: Sequence[int] = ()
    reported: list[int] | None = None
    reported_by_id: int | None = None
    is_disputed: bool = False
    reported_winner: int | None = None

    @classmethod
    def of(cls, fixture: Fixture) -> "Verdict":
        columns: dict[str, Any] = {name: getattr(fixture, name) for name in cls._fields if name != "forfeited"}
        return cls(**columns, forfeited=_in_order(place.entry_id for place in fixture.places.all() if place.forfeited))


def _in_order(entries: Iterable[int]) -> Sequence[int]:
    """Empty is the default's tuple, so that equal verdicts compare equal."""
    return sorted(set(entries)) or ()


def require(fixture: Fixture, change: Change) -> None:
    if not fixture.allows(change):
        raise Refused(
            {
                State.DUE: _("No result has been entered."),
                State.IN_PLAY: _("This match's game has begun. It resumes at its table, and is not dealt again."),
                State.REPORTED: _("A result has been entered, and waits to be confirmed."),
                State.DISPUTED: _("The result is disputed, and waits for an organizer."),
                State.FINAL: _("This match is not open."),
            }[fixture.state]
        )


def before_the_last(fixture: Fixture) -> Verdict:
    """What an undo brings back. Release 0.1 kept none, and went back to no result."""
    stored = Verdict(**fixture.superseded[-1]) if fixture.superseded else Verdict()
    return stored._replace(forfeited=_in_order(stored.forfeited))


def give(fixture: Fixture, change: Change, verdict: Verdict, table_id: str | None = None) -> None:
    """Call it under the season's lock."""
    require(fixture, change)
    leads_to = CHANGES[change][1]
    if change is Change.UNDO:
        fixture.superseded = fixture.superseded[:-1]
    elif leads_to is State.FINAL and change is not Change.FINISH:
        fixture.superseded = [*fixture.superseded, Verdict.of(fixture)._asdict()]
    for name, value in verdict._asdict().items():
        if name != "forfeited":
            setattr(fixture, name, value)
    fixture.table_id = table_id or fixture.table_id
    fixture.is_overdue &= fixture.is_pending
    fixture.save()
    fixture.places.update(forfeited=False)
    fixture.places.filter(entry__in=verdict.forfeited).update(forfeited=True)
    if fixture.is_pending:  # it is for today's members to settle
        fixture.places.filter(substitute=F("former_player")).update(substitute=None)
    if fixture.state in (State.DUE, State.IN_PLAY):  # and to play
        fixture.places.update(former_name="", former_player=None)
    if fixture.sheet_id:
        keeping.tell_followers(fixture.sheet_id)
    fixture.refresh_from_db()
    assert leads_to in (fixture.state, None)


def announce(actor: Player | None, fixture: Fixture, change: Change, reason: str, email: bool = False) -> None:
    how = {Change.RULE: _("By a ruling, %(result)s"), Change.UNDO: _("Undone, and back to %(result)s")}
    text = how.get(change, "%(result)s") % {"result": marked_result(fixture, Verdict.of(fixture))}
    log(actor, fixture, f"{fixture.round}: {text}", reason)
    is_the_sites_reason = change in (Change.NO_SHOW, Change.WITHDRAW)  # a typed one can name anyone, with no marks
    tell_fixture(fixture, f"{text} {reason}" if is_the_sites_reason else text, actor, email)


def marked_score(fixture: Fixture, points: Iterable[object], winner: int | None = None) -> str:
    """`winner` is for one whom the points do not show."""
    sides = fixture.marked_sides()
    score = ", ".join(f"{name} {score}" for name, score in zip(sides, points, strict=True))
    return score if winner is None else _("%(score)s: won by %(name)s") % {"score": score, "name": sides[winner]}


def marked_result(fixture: Fixture, verdict: Verdict) -> str:
    if verdict.outcome == Outcome.FORFEIT:
        names = _(" and ").join(fixture.marked_entries(verdict.forfeited))
        return _("%(fixture)s: forfeited by %(names)s.") % {"fixture": fixture.marked, "names": names}
    if verdict.points and not fixture.round.hides_points:
        return f"{marked_score(fixture, verdict.points, hidden_winner(verdict.points, verdict.winner))}."
    if verdict.reported:
        return _("%(fixture)s: to be confirmed.") % {"fixture": fixture.marked}
    if verdict.is_disputed:
        return _("%(fixture)s: disputed.") % {"fixture": fixture.marked}
    return f"{fixture.marked}: {Outcome(verdict.outcome).label.lower()}."


def hidden_winner(points: Sequence[int], winner: int | None) -> int | None:
    """The winner, unless the points show who it is."""
    return None if winner == leader(points) else winner


def score_text(fixture: Fixture, points: Sequence[int], winner: int | None = None) -> str:
    return unmarked(marked_score(fixture, points, winner))


def result_text(fixture: Fixture, verdict: Verdict | None = None) -> str:
    return unmarked(marked_result(fixture, verdict or Verdict.of(fixture)))
