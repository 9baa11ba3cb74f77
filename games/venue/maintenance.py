"""The "Maintenance soon" switch. Whatever starts a rated game or a round asks here first."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.live.refusals import Refused
from games.venue.current import store, venue
from games.venue.models import Venue


def is_on() -> bool:
    return venue().maintenance


def was_on_since(moment: datetime) -> bool:
    found = venue()
    return found.maintenance or (found.maintenance_ended is not None and found.maintenance_ended > moment)


def reason() -> str:
    """Why nothing starts, or nothing if the switch is off."""
    return _("Maintenance soon: no new rated game or round starts until it is over.") if is_on() else ""


def refuse_if_on() -> None:
    if why := reason():
        raise Refused(why)


@transaction.atomic
def switch(on: bool, message: str = "", expected_at: datetime | None = None) -> None:
    if not on:
        Venue.objects.filter(maintenance=True).update(maintenance_ended=timezone.now())
    store(maintenance=on, maintenance_message=message, maintenance_at=expected_at if on else None)
