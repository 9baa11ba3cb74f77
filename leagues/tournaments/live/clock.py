"""Where the tournament has got to, and what it is counting down to."""

from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from games.live.fragments import Fragment, fragment
from leagues.tournaments.live.parts import PART, Part
from leagues.tournaments.live.reading import Reading
from leagues.tournaments.models import Game, Status

_TOGETHER = timedelta(seconds=5)  # tables that were called so close together are on one clock


@fragment("tournaments/live/countdown.html", blanks=("until", "left", "then"))
class Countdown(Fragment):
    """static/js/tournament.js counts to `until`, so that nothing is sent as the seconds pass."""

    until: str
    left: str  # seconds, in place of `until` while it stands still
    then: str  # its words at zero


@fragment("tournaments/live/clock.html", blanks=(*PART, "stage", "label", "countdown"))
class Clock(Part):
    stage: str
    label: str = ""
    countdown: Countdown | str = ""
    is_paused: bool = False
    is_in_a_hall: bool = False


def countdown(reading: Reading, own_time: datetime, then: str) -> Countdown:
    moment = reading.moment(own_time)
    if reading.tournament.is_paused or (reading.tournament.is_held and reading.tournament.closes):
        return Countdown("", str(max(0, round((moment - reading.tournament.minded_at).total_seconds()))), then)
    return Countdown(moment.isoformat(timespec="seconds"), "", then)


def clock(reading: Reading) -> Clock:
    tournament = reading.tournament
    if tournament.is_in_a_hall:
        return _hall_clock(reading)
    stage, paused = _stage(reading), tournament.is_paused
    if tournament.is_held and not (tournament.resumes_at and tournament.status == Status.OPEN):
        stage = _("Resuming shortly") if tournament.resumes_at else _("New games wait for maintenance")
        if tournament.status == Status.OPEN:
            return Clock("clock", stage, is_paused=paused)
    if tournament.status == Status.OPEN:
        if tournament.postponements:
            stage = _("Waiting for more players")
        elif tournament.is_checking_in and not tournament.starts_when_full:
            stage = _("Check-in is open")
        label = _("Starts when full, or in") if tournament.starts_when_full else _("Starts in")
        start = max(tournament.start, tournament.resumes_at or tournament.start) - tournament.lost
        return Clock("clock", stage, label, countdown(reading, start, _("a moment")), paused)
    if tournament.status != Status.RUNNING:
        return Clock("clock", stage)
    if tournament.closes:
        return Clock("clock", stage, _("Ends in"), countdown(reading, tournament.closes, _("a moment")), paused)
    if deadlines := [game.deadline for game in reading.in_play if game.deadline]:
        return Clock("clock", stage, _("Time left:"), countdown(reading, max(deadlines), _("last hand")), paused)
    return Clock("clock", stage, is_paused=paused)


def table_clock(reading: Reading, game: Game) -> Countdown | str:
    """In a hall, a game's time runs from when it got its table."""
    return countdown(reading, game.deadline, _("Time is up")) if game.deadline and game.table_number else ""


def room_deadline(reading: Reading) -> datetime | None:
    """The one that most of a hall's tables are playing to, if there is one."""
    deadlines = sorted(game.deadline for game in reading.at_tables if game.deadline)
    middle = deadlines[len(deadlines) // 2] if deadlines else None
    return middle if 2 * sum(plays_to(game, middle) for game in reading.at_tables) > len(deadlines) else None


def plays_to(game: Game, deadline: datetime | None) -> bool:
    return bool(game.deadline and deadline and abs(game.deadline - deadline) <= _TOGETHER)


def _hall_clock(reading: Reading) -> Clock:
    tournament = reading.tournament
    deadline = (tournament.closes or room_deadline(reading)) if tournament.status == Status.RUNNING else None
    label, left = (_("Time left:"), countdown(reading, deadline, _("Time is up"))) if deadline else ("", "")
    return Clock("clock", _stage(reading), label, left, tournament.is_paused, is_in_a_hall=True)


def _stage(reading: Reading) -> str:
    tournament = reading.tournament
    if tournament.status != Status.RUNNING or tournament.closes or tournament.is_knockout:
        return str(Status(tournament.status).label)
    text = _("Round %(round)d of %(rounds)d") if tournament.round_count else _("Round %(round)d")
    number = max(1, reading.round)  # the draw comes a moment before the first games
    return text % {"round": number, "rounds": tournament.round_count}
