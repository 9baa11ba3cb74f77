"""Claiming a fixture that the other side did not come to."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.live.refusals import Refused
from games.players.models import Player
from games.venue import maintenance
from leagues.pairing.states import Change
from leagues.seasons.changes import changing
from leagues.seasons.models import Fixture, Place
from leagues.seasons.results.recording import forfeit
from leagues.seasons.schedule.arranging import CHECK_IN_LASTS, own_open_place

GRACE = timedelta(minutes=15)
CLAIM_WITHIN = timedelta(hours=2)


def no_shows(fixture: Fixture, place: Place) -> list[Place]:
    """Those against whom this player can claim the fixture now."""
    start, now = fixture.agreed_at, timezone.now()
    if start is None or not fixture.allows(Change.NO_SHOW) or not start + GRACE <= now <= start + CLAIM_WITHIN:
        return []
    if _met_maintenance(fixture):
        return []

    def came(other: Place) -> bool:
        return other.checked_in_at is not None and other.checked_in_at >= start - CHECK_IN_LASTS

    places = list(fixture.places.all())
    if not all(came(other) for other in places if other.entry_id == place.entry_id):
        return []
    return [other for other in places if not came(other)]


def claim_no_show(player: Player, fixture: Fixture) -> None:
    with changing(fixture):
        absent = no_shows(fixture, own_open_place(fixture, player, Change.NO_SHOW))
        if _met_maintenance(fixture):
            raise Refused(_("Maintenance got in the way of checking in, so nobody is a no-show. Agree a new time."))
        if not absent:
            raise Refused(
                _(
                    "A no-show can be claimed from 15 minutes to 2 hours after the agreed time, "
                    "if your entry has checked in, another has not, and no result has been entered."
                )
            )
        reason = _("No-show claimed: they did not all check in.")
        forfeit(player, fixture, {place.entry for place in absent}, reason, claimed=True)


def _met_maintenance(fixture: Fixture) -> bool:
    return fixture.agreed_at is not None and maintenance.was_on_since(fixture.agreed_at - CHECK_IN_LASTS)
