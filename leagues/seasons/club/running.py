"""Who may start and run a league, and what staff can do about one."""

from django.conf import settings
from django.utils.translation import gettext as _

from games.live.refusals import Forbidden, Refused
from games.players.mentions import marks
from games.players.models import Player
from games.tables.models import Table
from games.tables.storage.secrecy import list_replays
from leagues.seasons.access import is_member, require_staff
from leagues.seasons.changes import changing_league, log, tell
from leagues.seasons.club.membership import readmit
from leagues.seasons.club.outreach import count_invitations, require_reachable, unavailable
from leagues.seasons.models import League, Membership
from leagues.seasons.models.leagues import new_token

MOST_RUN = 5


def require_may_start(player: Player) -> None:
    if not player.has_profile:
        raise Forbidden(_("You need an account to create a league."))
    if not (settings.MEMBER_LEAGUES or player.is_staff):
        raise Forbidden(_("Only the site's staff can create a league."))
    if _runs_enough(player):
        text = _("You organize %(most)d leagues, which is the limit. Step down from one, or leave it, first.")
        raise Refused(text % {"most": MOST_RUN})


def make_organiser(actor: Player, membership: Membership) -> None:
    league, player = membership.league, membership.player
    with changing_league(league):
        if not is_member(player, league):
            raise Refused(_("%(name)s is no longer a member.") % {"name": player})
        if league.organisers.filter(pk=player.pk).exists():
            raise Refused(_("%(name)s is already an organizer.") % {"name": player})
        require_reachable(actor, player)
        if _runs_enough(player) and not actor.is_staff:
            raise unavailable(player)
        count_invitations(actor, league, 1, to_members=True)
        league.organisers.add(player)
        log(actor, league, _("Made %(name)s an organizer.") % marks({"name": player}))
        tell([player], league, _("You are now an organizer."), email=True)


def hide(actor: Player, league: League, reason: str) -> None:
    require_staff(actor)
    with changing_league(league):
        if league.is_hidden:
            raise Refused(_("The league is already hidden."))
        league.is_hidden, league.hidden_for, league.was_public, league.is_public = True, reason, league.is_public, False
        _save_visibility(league)
        log(actor, league, _("Hid the league."), reason)
        text = _("The site's staff have hidden the league: %(reason)s") % {"reason": reason}
        tell(league.organisers.all(), league, text, email=True)


def unhide(actor: Player, league: League, reason: str) -> None:
    require_staff(actor)
    with changing_league(league):
        if not league.is_hidden:
            raise Refused(_("The league is not hidden."))
        league.is_hidden, league.hidden_for, league.is_public = False, "", league.was_public
        _save_visibility(league)
        log(actor, league, _("Unhid the league."), reason)
        tell(league.organisers.all(), league, _("The league is no longer hidden."), email=True)


def take_over(actor: Player, league: League, reason: str) -> None:
    """The former organisers stay on as members, and the invite link that they know stops working."""
    require_staff(actor)
    with changing_league(league):
        if list(league.organisers.all()) == [actor]:
            raise Refused(_("You are already the league's only organizer."))
        former = list(league.organisers.exclude(pk=actor.pk))
        league.organisers.set([actor])
        readmit(league, [actor, *former])
        league.invite_token = new_token()
        league.save(update_fields=["invite_token"])
        names = ", ".join(player.marked for player in former) or _("nobody")
        log(actor, league, _("Took over the league from %(names)s.") % {"names": names}, reason)
        text = _("The site's staff have taken over the league, and you no longer organize it: %(reason)s")
        tell(former, league, text % {"reason": reason}, email=True)


def _runs_enough(player: Player) -> bool:
    return not player.is_staff and player.organised_leagues.count() >= MOST_RUN


def _save_visibility(league: League) -> None:
    league.save()
    list_replays(Table.objects.filter(event_tag=league.slug), league.is_public)
