"""Who may do what in a hall, and the director's steps that concern the whole room."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _, ngettext

from games.live.refusals import BadRequest, Forbidden, NotFound, Refused
from games.players.models import Player
from games.sheets.models import new_key
from leagues.tournaments.access import require_host
from leagues.tournaments.changes import changing, log, require_live
from leagues.tournaments.models import Status, Tournament
from leagues.tournaments.queries import unfinished
from leagues.tournaments.running import advancing, field, tables
from leagues.tournaments.setup import MOST_TABLES


class Volunteer(NamedTuple):
    """Whoever has the volunteers' link. They enter results, and nothing else."""

    key: str


Official = Player | Volunteer


def require_hall(tournament: Tournament) -> None:
    if not tournament.is_in_a_hall:
        raise NotFound(_("This tournament is played online."))


def require_official(official: Official, tournament: Tournament) -> None:
    require_hall(tournament)
    if isinstance(official, Player):
        require_host(official, tournament)
    elif not (tournament.volunteer_key and constant_time_compare(official.key, tournament.volunteer_key)):
        raise Forbidden(_("This link no longer enters results. Ask the director for the new one."))


@contextmanager
def moving_on(tournament: Tournament) -> Iterator[None]:
    """What follows from a change is done at once and not by a worker, so the next page shows the next games."""
    with changing(tournament):
        require_hall(tournament)
        yield
        advancing.play_on(tournament)


@contextmanager
def directing(director: Player, tournament: Tournament, also_afterward: bool = False) -> Iterator[None]:
    """`also_afterward` is for mending a slip, which may be what ended the tournament."""
    with moving_on(tournament):
        require_host(director, tournament)
        if not (also_afterward and tournament.status == Status.FINISHED):
            require_live(tournament)
        yield


def make_the_draw(director: Player, tournament: Tournament) -> None:
    with directing(director, tournament):
        if tournament.status != Status.OPEN:
            return
        if not field.has_enough(tournament):
            raise Refused(_("It takes four players to make a game."))
        field.give_partners(tournament)
        for entry in field.undrawn(tournament):
            if len(entry.entrants.all()) < tournament.entry_size:
                raise Refused(_("%(name)s has no partner. Add one, or mark them a no-show.") % {"name": entry.name})
        tournament.paused_at = None
        advancing.begin(tournament)


def set_tables(director: Player, tournament: Tournament, count: int) -> None:
    """A game at a table that is taken away is played to its end there."""
    if not 1 <= count <= MOST_TABLES:
        raise BadRequest(_("A hall has 1 to %(most)d tables.") % {"most": MOST_TABLES})
    with directing(director, tournament):
        if tournament.hall_tables != count:
            tournament.hall_tables = count
            log(director, tournament, ngettext("The hall has %d table.", "The hall has %d tables.", count) % count)


def restart_clock(director: Player, tournament: Tournament) -> None:
    """Of every game that has a table, as when the room has at last sat down."""
    with directing(director, tournament):
        tables.start_clocks(tournament, list(unfinished(tournament).exclude(table_number=None)))
        log(director, tournament, _("Started the clock again."))


def set_volunteers(director: Player, tournament: Tournament, wanted: bool) -> None:
    """Turning it off kills their link, and turning it on again makes another."""
    with changing(tournament):
        require_official(director, tournament)
        if bool(tournament.volunteer_key) != wanted:
            tournament.volunteer_key = new_key() if wanted else ""
            log(director, tournament, _("Made a link for volunteers.") if wanted else _("Ended the volunteers' link."))
