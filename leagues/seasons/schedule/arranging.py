"""Getting a fixture played: agreeing a time, substitutes, checking in, and its table."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.live.refusals import BadRequest, Forbidden, Refused
from games.players.mentions import marks
from games.players.models import Player
from games.players.notices import notify_all
from games.sheets import keeping
from games.tables.choosing.house_rules import lay_over
from games.tables.models import new_seed
from games.tables.play.opening import open_table
from games.tables.state import Occupant, Person
from games.tables.terms import DUPLICATE, FIXTURE
from games.venue import maintenance
from leagues.pairing.states import Change
from leagues.seasons.access import is_member
from leagues.seasons.changes import changing, log, notices_for, tell, tell_fixture
from leagues.seasons.club.membership import readmit
from leagues.seasons.club.outreach import count_invitations, require_reachable
from leagues.seasons.models import Fixture, Outcome, Place, RoundStatus
from leagues.seasons.times import day_in_words, in_words, zone_of
from leagues.seasons.verdicts import Verdict, give, require

CHECK_IN_LASTS = timedelta(minutes=30)


def propose(player: Player, fixture: Fixture, moment: datetime) -> None:
    """Any time agreed before stands until the new one is confirmed."""
    with changing(fixture):
        fixture.proposed_by = own_open_place(fixture, player)
        if moment <= timezone.now():
            raise BadRequest(_("That time has already passed."))
        if moment >= fixture.round.deadline > timezone.now():
            text = _("This match has to be played by %(date)s (%(zone)s).")
            raise BadRequest(text % {"date": day_in_words(fixture.round.play_by), "zone": fixture.season.time_zone})
        fixture.proposed_at = moment
        fixture.save()
        tell_time(fixture, _("%(name)s proposes %(time)s for %(fixture)s."), moment, player)


def accept_time(player: Player, fixture: Fixture, moment: datetime) -> None:
    """`moment` is what the player was shown, in case another has been proposed since."""
    with changing(fixture):
        place = own_open_place(fixture, player)
        if fixture.proposed_by is None or fixture.proposed_at != moment:
            raise Refused(_("That proposal has been replaced. Check the new one."))
        if fixture.proposed_by.side == place.side:
            raise Forbidden(_("That is for the other side to do."))
        if moment <= timezone.now():
            raise Refused(_("That time has already passed. Propose another."))
        fixture.agreed_at, fixture.proposed_at, fixture.proposed_by = moment, None, None
        fixture.reminded, fixture.revision = 0, fixture.revision + 1
        fixture.save()
        text = _("Confirmed %(time)s for %(fixture)s.")
        log(player, fixture, text % marks({"time": in_words(moment, fixture.season.zone), "fixture": fixture}))
        tell_time(fixture, _("%(name)s confirmed %(time)s for %(fixture)s."), moment, player)


def tell_time(fixture: Fixture, text: str, moment: datetime, actor: Player | None = None) -> None:
    """Tell each of the other players about a time, in their own zone."""
    notices = []
    for player in (place.player for place in fixture.places.all()):
        if player and player != actor:
            values = marks(
                {"name": actor, "time": in_words(moment, zone_of(player, fixture.season)), "fixture": fixture}
            )
            notices += notices_for([player], fixture, text % values)
    notify_all(notices, email=True)


def substitute(actor: Player, fixture: Fixture, place: Place, player: Player | None, reason: str) -> None:
    """Put someone in a member's place for one fixture, or with None put the member back."""
    with changing(fixture):
        if fixture.round.status != RoundStatus.OPEN or not fixture.allows(Change.START):
            raise Refused(_("Seats can be changed only in an open match whose game has not begun."))
        place = fixture.places.get(pk=place.pk)
        if player == place.member.player:
            player = None
        if incoming := player or place.member.player:
            _check_free(fixture, incoming, place)
        if player == place.substitute and not place.former_name:
            return
        if player:
            require_reachable(actor, player)
            count_invitations(actor, fixture.league, 1, to_members=is_member(player, fixture.league))
            readmit(fixture.league, [player])
        text = (
            _("%(player)s plays for %(member)s in %(fixture)s.") if player else _("%(member)s is back in %(fixture)s.")
        )
        text %= marks({"player": player, "member": place.member, "fixture": fixture})
        concerned = [place.member.player, player, *(each.player for each in fixture.places.all())]
        place.substitute, place.checked_in_at, place.former_name, place.former_player = player, None, "", None
        place.save()
        if fixture.sheet_id:
            keeping.reseat(fixture.sheet_id, {place.seat: str(place)})
        log(actor, fixture, text, reason)
        tell(concerned, fixture, text, email=True)


def _check_free(fixture: Fixture, player: Player, place: Place) -> None:
    # Someone at two tables of a duplicate round would know the cards at the second.
    scope = Q(fixture__round=fixture.round) if fixture.round.is_duplicate else Q(fixture=fixture)
    theirs = Q(substitute=player) | Q(substitute=None, member__player=player)
    others = Place.objects.filter(scope, theirs).exclude(pk=place.pk).exclude(fixture__outcome=Outcome.BYE)
    if other := others.first():
        raise Refused(_("%(player)s already has a seat in %(fixture)s.") % {"player": player, "fixture": other.fixture})


def is_checked_in(place: Place) -> bool:
    return place.checked_in_at is not None and place.checked_in_at > timezone.now() - CHECK_IN_LASTS


def check_in(player: Player, fixture: Fixture) -> None:
    """The table opens when the last player checks in."""
    with changing(fixture):
        if fixture.table_id and fixture.place_of(player):
            return
        place = own_open_place(fixture, player)
        _check_free(fixture, player, place)
        maintenance.refuse_if_on()
        was_in = is_checked_in(place)
        place.checked_in_at = timezone.now()
        place.save()
        if not was_in:
            log(player, fixture, _("Checked in for %(fixture)s.") % marks({"fixture": fixture}))
        places = list(fixture.places.all())
        if all(is_checked_in(place) and place.player and place.player.is_active for place in places):
            _open_table(fixture, [Occupant(Person.of(place.player)) for place in places if place.player])
        elif not was_in:
            tell_fixture(fixture, _("%(name)s has checked in, and is ready to play.") % marks({"name": player}), player)


def _open_table(fixture: Fixture, seats: list[Occupant]) -> None:
    round_, season = fixture.round, fixture.season
    rules, terms, seed = season.game_rules, FIXTURE, new_seed()
    if round_.is_duplicate:
        rules, terms, seed = lay_over(rules, {"fixed_hands": season.duplicate_hands}), DUPLICATE, round_.seed
    league, url = season.league, fixture.get_absolute_url()
    event = {"event_label": f"{league}: {round_}", "event_url": url, "event_tag": league.slug}
    state = open_table(rules, seats, None, terms, seed=seed, clock=season.clock, public=league.is_public, **event)
    give(fixture, Change.START, Verdict(), state.id)


def own_open_place(fixture: Fixture, player: Player, change: Change = Change.START) -> Place:
    """The player's place at a fixture of an open round, which must allow the change."""
    if (place := fixture.place_of(player)) is None:
        raise Forbidden(_("You are not playing in this match."))
    if fixture.round.status != RoundStatus.OPEN:
        raise Refused(_("This match is not open."))
    require(fixture, change)
    return place
