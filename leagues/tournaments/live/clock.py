"""Where the tournament has got to, and what it is counting down to."""

from datetime import datetime

from django.utils.translation import gettext as _

from games.live.fragments import Fragment, fragment
from leagues.tournaments.live.parts import PART, Part
from leagues.tournaments.live.reading import Reading
from leagues.tournaments.models import Status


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


def countdown(reading: Reading, own_time: datetime, then: str) -> Countdown:
    moment = reading.moment(own_time)
    if reading.tournament.is_paused:
        return Countdown("", str(max(0, round((moment - reading.tournament.minded_at).total_seconds()))), then)
    return Countdown(moment.isoformat(timespec="seconds"), "", then)


def clock(reading: Reading) -> Clock:
    tournament = reading.tournament
    stage, paused = str(Status(tournament.status).label), tournament.is_paused
    if tournament.status == Status.OPEN:
        if tournament.postponements:
            stage = _("Waiting for more players")
        elif tournament.is_checking_in and not tournament.starts_when_full:
            stage = _("Check-in is open")
        label = _("Starts when full, or in") if tournament.starts_when_full else _("Starts in")
        return Clock("clock", stage, label, countdown(reading, tournament.starts_at, _("a moment")), paused)
    if tournament.status != Status.RUNNING:
        return Clock("clock", stage)
    if tournament.closes:
        return Clock("clock", stage, _("Ends in"), countdown(reading, tournament.closes, _("a moment")), paused)
    number = max(1, reading.round)  # the draw comes a moment before the first games
    if tournament.round_count:
        stage = _("Round %(round)d of %(rounds)d") % {"round": number, "rounds": tournament.round_count}
    elif not tournament.is_knockout:
        stage = _("Round %(round)d") % {"round": number}
    if deadlines := [game.deadline for game in reading.in_play if game.deadline]:
        return Clock("clock", stage, _("Time left:"), countdown(reading, max(deadlines), _("last hand")), paused)
    return Clock("clock", stage, is_paused=paused)
