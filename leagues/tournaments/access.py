"""Who may see a tournament, and who may run it."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.live.refusals import Forbidden, NotFound
from games.players.models import Player
from leagues.seasons.access import can_see as can_see_league, organises, visible_leagues
from leagues.tournaments.models import Admission, Entrant, Tournament


def listed_for(player: Player | None) -> QuerySet[Tournament]:
    """The public ones, and a player's own. One for whoever has the link is not listed to others."""
    public = (
        ~Q(admission=Admission.LINK) & Q(is_hidden=False) & (Q(league=None) | Q(league__in=visible_leagues(player)))
    )
    if player is None:
        return Tournament.objects.filter(public)
    entered = Entrant.objects.filter(player=player).values("tournament")
    return Tournament.objects.filter(public | Q(host=player) | Q(pk__in=entered))


def is_listed(tournament: Tournament) -> bool:
    """Whether `listed_for(None)` has it, without a query."""
    league = tournament.league
    return tournament.admission != Admission.LINK and not tournament.is_hidden and (not league or league.is_public)


def listing_of(tournament: Tournament) -> tuple[bool, str]:
    """Whether its replays are listed, and under which league. That league lists and unlists whatever has its tag."""
    is_public = listed_for(None).filter(pk=tournament.pk).exists()
    return is_public, tournament.league.slug if is_public and tournament.league else ""


def can_see(player: Player | None, tournament: Tournament) -> bool:
    league = tournament.league
    if not tournament.is_hidden and (
        not league or tournament.admission == Admission.LINK or can_see_league(player, league)
    ):
        return True
    return player is not None and (hosts(player, tournament) or tournament.entrants.filter(player=player).exists())


def find(player: Player | None, tournament_id: str) -> Tournament:
    tournament = Tournament.objects.select_related("host", "league").filter(pk=tournament_id).first()
    if tournament is None or not can_see(player, tournament):
        raise NotFound(_("There is no such tournament."))
    return tournament


def hosts(player: Player | None, tournament: Tournament) -> bool:
    """Its host, the staff, and its league's organisers."""
    if player is None:
        return False
    league = tournament.league
    return player.pk == tournament.host_id or player.is_staff or (league is not None and organises(player, league))


def require_host(player: Player, tournament: Tournament) -> None:
    if not hosts(player, tournament):
        raise Forbidden(_("Only this tournament's host can do that."))
