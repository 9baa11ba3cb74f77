"""Holding a tournament's new games back while the site awaits maintenance. Its games in play go on as ever."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.venue import maintenance
from leagues.tournaments.changes import log, tell
from leagues.tournaments.models import Absence, Status, Tournament
from leagues.tournaments.queries import people_in
from leagues.tournaments.setup import schedule_next

NOTICE_MINUTES = 2  # for its people to come back
LONG_HOLD = timedelta(minutes=30)


def mind_maintenance(tournament: Tournament) -> None:
    now = timezone.now()
    if maintenance.is_on():
        is_under_way = tournament.status == Status.RUNNING or tournament.is_checking_in
        if is_under_way and (not tournament.is_held or tournament.resumes_at):
            tournament.held_at, tournament.resumes_at = tournament.held_at or now, None
            _announce(tournament, _("New games wait for the site's maintenance. You will be told when it is over."))
    elif tournament.held_at and tournament.resumes_at is None:
        tournament.resumes_at = now + timedelta(minutes=NOTICE_MINUTES)
        text = _("The maintenance is over. New games can start again in %(minutes)d minutes.")
        _announce(tournament, text % {"minutes": NOTICE_MINUTES}, email=True)
        if now - tournament.held_at >= LONG_HOLD:
            _spare_the_absent(tournament)
    elif tournament.resumes_at and tournament.resumes_at <= now:
        tournament.held_at = tournament.resumes_at = None


def _spare_the_absent(tournament: Tournament) -> None:
    if tournament.rated or tournament.absence != Absence.BOT:
        schedule_next(tournament)  # first, as the next of a series copies its settings
        tournament.rated, tournament.absence = False, Absence.BOT
        _announce(tournament, _("After so long a wait, new games are not rated, and a bot plays for anyone absent."))


def _announce(tournament: Tournament, text: str, email: bool = False) -> None:
    log(None, tournament, text)
    tell(people_in(tournament), tournament, text, email)
