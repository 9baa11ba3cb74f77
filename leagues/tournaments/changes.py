"""What every change to a tournament has in common: one lock, its clock brought up to date, and word to its people."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.live.broker import send_if_possible
from games.live.refusals import Refused
from games.players.models import Notice, Player
from games.players.notices import notices_to, notify_all
from games.tables.timing.uptime import uptime
from leagues.seasons.changes import write_log
from leagues.tournaments.models import Tournament

TICK = timedelta(seconds=4)  # the longest that a tournament under way is left alone
_STALL = timedelta(seconds=20)  # a longer wait between ticks means that no worker ran, and so no bot played


@contextmanager
def changing(tournament: Tournament) -> Iterator[None]:
    """Changes take turns. `tournament` is read again and then saved, and a worker is asked to go on from there."""
    with transaction.atomic():
        tournament.refresh_from_db(from_queryset=Tournament.objects.select_for_update(no_key=True))
        keep_time(tournament)
        yield
        tournament.due_at = timezone.now() if tournament.is_live else None
        tournament.save()
        transaction.on_commit(partial(ask_to_advance, tournament.pk))


def ask_to_advance(tournament_id: str) -> None:
    send_if_possible("leagues.tournaments.tasks.advance", (tournament_id,), None)


def keep_time(tournament: Tournament) -> None:
    """The time since it was last minded does not count if it was paused, or if the site was down for any of it.

    Real cards are played on while it is down.
    """
    now = timezone.now()
    if not tournament.is_live or (gap := now - tournament.minded_at) < timedelta(0):
        return
    if tournament.is_paused or (
        not tournament.is_in_a_hall and (gap > _STALL or uptime().since > tournament.minded_at)
    ):
        tournament.lost += gap
        tournament.steady_since = now
    elif tournament.is_held and tournament.closes:  # an arena's time is for starting games in
        tournament.lost += gap
    tournament.minded_at = now


def require_live(tournament: Tournament) -> None:
    if not tournament.is_live:
        raise Refused(_("This tournament is over."))


def log(actor: Player | None, tournament: Tournament, text: str, reason: str = "") -> None:
    """Not in its league's log, whose readers may not be allowed to know of it."""
    write_log(actor, None, tournament.get_absolute_url(), text, reason)


def tell(players: Iterable[Player], tournament: Tournament, text: str, email: bool = False) -> None:
    notify_all(notices_for(players, tournament, text), email)


def notices_for(players: Iterable[Player | None], tournament: Tournament, text: str, url: str = "") -> list[Notice]:
    return notices_to(players, f"{tournament.name}: {text}", url or tournament.get_absolute_url())
