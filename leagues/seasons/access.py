"""Who may see and who may run a league."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.live.refusals import Forbidden
from games.players.models import Player
from leagues.seasons.models import League, Membership


def visible_leagues(player: Player | None) -> QuerySet[League]:
    if player is None:
        return League.objects.filter(is_public=True)
    if player.is_staff:
        return League.objects.all()
    return League.objects.filter(Q(is_public=True) | _involving(player))


def own_leagues(player: Player | None) -> QuerySet[League]:
    return League.objects.filter(_involving(player)) if player else League.objects.none()


def can_see(player: Player | None, league: League) -> bool:
    return league.is_public or visible_leagues(player).filter(pk=league.pk).exists()


def members_of(league: League) -> QuerySet[Player]:
    """With its organisers. Staff are members only of the leagues that they have joined."""
    joined = league.memberships.filter(is_removed=False).values("player")
    return Player.objects.filter(pk__in=joined.order_by().union(league.organisers.order_by().values("pk")))


def is_member(player: Player | None, league: League) -> bool:
    return player is not None and members_of(league).filter(pk=player.pk).exists()


def organises(player: Player | None, league: League) -> bool:
    return player is not None and (player.is_staff or league.organisers.filter(pk=player.pk).exists())


def require_organiser(player: Player | None, league: League) -> None:
    if not organises(player, league):
        raise Forbidden(_("Only this league's organizers can do that."))


def require_staff(player: Player) -> None:
    if not player.is_staff:
        raise Forbidden(_("Only the site's staff can do that."))


def _involving(player: Player) -> Q:
    joined = Membership.objects.filter(player=player, is_removed=False)
    return Q(pk__in=player.organised_leagues.values("pk")) | Q(pk__in=joined.values("league"))
