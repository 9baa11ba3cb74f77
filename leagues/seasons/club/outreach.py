"""Whom a league may approach, and how many. Anyone can be an organiser, so only staff are taken on trust."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.live import limits
from games.live.refusals import Refused
from games.players.models import Block, Player
from leagues.seasons.models import League


def blockers_of(actor: Player | None) -> QuerySet[Player]:
    """Those who are to hear nothing from them."""
    if actor is None or actor.is_staff:
        return Player.objects.none()
    return Player.objects.filter(pk__in=Block.objects.filter(blocked=actor).values("blocker"))


def require_reachable(actor: Player, player: Player) -> None:
    if actor.blocks.filter(blocked=player).exists():
        raise Refused(_("You have blocked %(name)s. Unblock them in your settings first.") % {"name": player})
    if not player.has_profile or blockers_of(actor).filter(pk=player.pk).exists():
        raise unavailable(player)


def unavailable(player: Player) -> Refused:
    """The same words whatever the cause, which is not the organiser's to know."""
    return Refused(_("%(name)s is not available.") % {"name": player})


def count_invitations(actor: Player | None, league: League, count: int, to_members: bool = False) -> None:
    """Call it before offering people a part that they have not asked for."""
    if not count or actor is None or actor.is_staff:
        return
    if league.is_hidden and not to_members:
        raise Refused(_("Nobody can be invited while the league is hidden."))
    if league.started_by_member:
        if count > (most := limits.most("league-invitations")):
            text = _(
                "That is %(count)d invitations, and you can send %(most)d at once. The site's staff can send more."
            )
            raise Refused(text % {"count": count, "most": most})
        limits.spend("league-invitations", actor.pk, count)
