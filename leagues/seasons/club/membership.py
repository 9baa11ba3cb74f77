"""Joining a league and leaving it."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from games.live.refusals import Forbidden, Refused
from games.players.mentions import marks
from games.players.models import Player
from leagues.pairing.states import Change
from leagues.seasons.access import is_member, members_of
from leagues.seasons.changes import changing, changing_league, log, tell, tell_fixture
from leagues.seasons.club.outreach import count_invitations, require_reachable
from leagues.seasons.models import EntryStatus, League, Membership, Outcome, Place, SeasonStatus
from leagues.seasons.models.leagues import new_token


def enrol(league: League, players: Iterable[Player | None]) -> None:
    """The caller has checked that they are welcome. It does not bring back someone who was removed."""
    new = [Membership(league=league, player=player) for player in players if player and not player.deleted_at]
    Membership.objects.bulk_create(new, ignore_conflicts=True)


def readmit(league: League, players: Iterable[Player]) -> None:
    players = list(players)
    league.memberships.filter(player__in=players, is_removed=True).delete()
    enrol(league, players)


def was_removed(player: Player, league: League) -> bool:
    return league.memberships.filter(player=player, is_removed=True).exists()


def require_welcome(player: Player, league: League) -> None:
    """For every way in that a player takes for themselves."""
    if was_removed(player, league):
        raise Forbidden(_("You were removed from this league. Only an organizer can add you back."))
    if league.is_hidden and not is_member(player, league):
        raise Forbidden(_("This league is not taking new members."))


def join(player: Player, league: League, by_link: bool = False) -> None:
    with changing_league(league):
        if not player.has_profile:
            raise Forbidden(_("League players need an account."))
        require_welcome(player, league)
        if not (league.is_public or by_link or player.is_staff or is_member(player, league)):
            raise Forbidden(_("This league is private. Ask an organizer for its invite link."))
        enrol(league, [player])


def leave(player: Player, league: League) -> None:
    """Their results stay. The last one out closes the league, which frees them to start another."""
    with changing_league(league):
        if not is_member(player, league):
            return
        if season := _season_played(player, league):
            raise Refused(_("You are playing in %(season)s. Withdraw from it first.") % {"season": season})
        if members_of(league).exclude(pk=player.pk).filter(is_active=True).exists():
            _require_another_organiser(player, league)
        else:
            league.is_public, league.was_public, league.invite_token = False, False, new_token()
            league.save()
            log(player, league, _("Closed the league, as its last member."))
        _give_seats_back(player, league)
        league.organisers.remove(player)
        league.memberships.filter(player=player).delete()


def step_down(player: Player, league: League) -> None:
    with changing_league(league):
        if not league.organisers.filter(pk=player.pk).exists():
            raise Refused(_("You are not one of this league's organizers."))
        _require_another_organiser(player, league)
        league.organisers.remove(player)
        log(player, league, _("Stepped down as an organizer."))


def add_member(actor: Player, league: League, player: Player) -> None:
    with changing_league(league):
        if is_member(player, league):
            raise Refused(_("%(name)s is already a member.") % {"name": player})
        require_reachable(actor, player)
        count_invitations(actor, league, 1)
        readmit(league, [player])
        log(actor, league, _("Added %(name)s to the league.") % marks({"name": player}))
        tell(
            [player], league, _("%(name)s added you to the league. You can leave it any time.") % marks({"name": actor})
        )


def remove_member(actor: Player, membership: Membership, reason: str) -> None:
    league, player = membership.league, membership.player
    with changing_league(league):
        if not is_member(player, league):
            raise Refused(_("%(name)s is no longer a member.") % {"name": player})
        if league.organisers.filter(pk=player.pk).exists() and not actor.is_staff:
            raise Refused(_("%(name)s is an organizer, whom only the site's staff can remove.") % {"name": player})
        if season := _season_played(player, league):
            text = _("%(name)s is playing in %(season)s. Withdraw the entry or replace them first.")
            raise Refused(text % {"name": player, "season": season})
        _give_seats_back(player, league)
        league.organisers.remove(player)
        league.memberships.filter(player=player).update(is_removed=True)
        log(actor, league, _("Removed %(name)s from the league.") % marks({"name": player}), reason)
        tell([player], league, _("You were removed from the league: %(reason)s") % {"reason": reason})


def reset_link(actor: Player, league: League) -> None:
    with changing_league(league):
        league.invite_token = new_token()
        league.save(update_fields=["invite_token"])
        log(actor, league, _("Made a new invite link."))


def _require_another_organiser(player: Player, league: League) -> None:
    if list(league.organisers.filter(is_active=True)) == [player]:
        raise Refused(_("You are the only organizer. Make another member an organizer first."))


def _season_played(player: Player, league: League) -> str | None:
    """The name of one in which they still have a part."""
    places = player.league_places.filter(season__league=league).exclude(entry__status=EntryStatus.WITHDRAWN)
    return places.exclude(season__status=SeasonStatus.FINISHED).values_list("season__name", flat=True).first()


def _give_seats_back(player: Player, league: League) -> None:
    """A substitute was never asked, so being one must not keep them in the league."""
    seats = Place.objects.filter(substitute=player, entry__season__league=league)
    for place in seats.filter(fixture__outcome=Outcome.PENDING, fixture__table=None):
        with changing(fixture := place.fixture):
            if fixture.allows(Change.START) and seats.filter(pk=place.pk).update(substitute=None, checked_in_at=None):
                text = _("%(player)s is out of the league, so %(member)s is back in %(fixture)s.")
                text %= marks({"player": player, "member": place.member, "fixture": fixture})
                log(None, fixture, text)
                tell_fixture(fixture, text)
