"""A fixture's result as one value. Every change to it goes through `give`, which keeps what an undo will need."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.live.refusals import Refused
from games.players.models import Player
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

    @classmethod
    def of(cls, fixture: Fixture) -> "Verdict":
        columns: dict[str, Any] = {name: getattr(fixture, name) for name in cls._fields if name != "forfeited"}
        return cls(**columns, forfeited=sorted({place.entry_id for place in fixture.places.all() if place.forfeited}))


def require(fixture: Fixture, change: Change) -> None:
    if not fixture.allows(change):
        raise Refused(
            {
                State.DUE: _("No result has been entered."),
                State.IN_PLAY: _("This fixture's game has begun. It resumes at its table, and is not dealt again."),
                State.REPORTED: _("A result has been entered, and waits to be confirmed."),
                State.DISPUTED: _("The result is disputed, and waits for an organiser."),
                State.FINAL: _("This fixture is not open."),
            }[fixture.state]
        )


def before_the_last(fixture: Fixture) -> Verdict:
    """What an undo brings back. Release 0.1 kept none, and went back to no result."""
    return Verdict(**fixture.superseded[-1]) if fixture.superseded else Verdict()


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
    if fixture.state is State.DUE:  # it is for today's members to play
        fixture.places.exclude(former_name="").update(former_name="", former_player=None, substitute=None)
    fixture.refresh_from_db()
    assert leads_to in (fixture.state, None)


def announce(actor: Player | None, fixture: Fixture, reason: str, email: bool = False) -> None:
    text = result_text(fixture)
    log(actor, fixture, f"{fixture.round}: {text}", reason)
    tell_fixture(fixture, f"{text} {reason}" if reason and not actor else text, actor, email)


def score_text(fixture: Fixture, points: Sequence[int]) -> str:
    return ", ".join(f"{name} {score}" for name, score in zip(fixture.side_names(), points, strict=True))


def result_text(fixture: Fixture) -> str:
    values: dict[str, object] = {"fixture": fixture}
    if fixture.outcome == Outcome.FORFEIT:
        return _("%(fixture)s: forfeited by %(names)s.") % (values | {"names": _(" and ").join(fixture.forfeited_by)})
    if points := fixture.shown_points:
        score, winner = score_text(fixture, points), fixture.winner_against_the_score
        return _("%(score)s: won by %(name)s.") % {"score": score, "name": winner} if winner else f"{score}."
    if fixture.state is State.REPORTED:
        return _("%(fixture)s: to be confirmed.") % values
    if fixture.state is State.DISPUTED:
        return _("%(fixture)s: disputed.") % values
    return f"{fixture}: {Outcome(fixture.outcome).label.lower()}."
