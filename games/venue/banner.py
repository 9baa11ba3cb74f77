"""The host's announcement and the warning of maintenance, at the top of every page."""

from datetime import UTC
from zoneinfo import ZoneInfo

from django.utils.dateformat import format as format_date

from games.live.fragments import Fragment, fragment
from games.venue.models import Venue


@fragment("venue/banner.html")
class Banner(Fragment):
    text: str = ""
    maintenance: bool = False
    expected: str = ""
    message: str = ""


def banner_of(venue: Venue, zone: str = "") -> Banner:
    if not venue.maintenance:
        return Banner(venue.banner_now)
    at = venue.maintenance_at and venue.maintenance_at.astimezone(ZoneInfo(zone) if zone else UTC)
    return Banner(venue.banner_now, True, format_date(at, "M j, g:i A T") if at else "", venue.maintenance_message)
