"""Times as people in different zones read and type them. Everything is stored in UTC."""

from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _

from games.players.models import Player
from games.players.preferences import zone_choices
from leagues.seasons.models import Season


def zone_of(player: Player | None, season: Season | None) -> ZoneInfo:
    if player and player.time_zone in zone_choices():
        return ZoneInfo(player.time_zone)
    return season.zone if season else ZoneInfo("UTC")


def in_words(moment: datetime, zone: ZoneInfo) -> str:
    local = moment.astimezone(zone)
    return f"{format_date(local, 'D, M j, Y, g:i A')} {local.tzname()}"


def day_in_words(day: date) -> str:
    return format_date(day, "D, M j, Y")


def with_start(text: str, start: datetime | None, zone: ZoneInfo) -> str:
    return f"{text} {_('All tables start at %(time)s.') % {'time': in_words(start, zone)}}" if start else text


def moment_in(zone: ZoneInfo, wall_time: datetime) -> datetime:
    """The instant that a wall clock's time names. When the clocks change, a time can name none, or two."""
    first, second = wall_time.replace(tzinfo=zone, fold=0), wall_time.replace(tzinfo=zone, fold=1)
    values = {"time": format_date(wall_time, "g:i A"), "date": day_in_words(wall_time), "zone": zone.key}
    if first.astimezone(UTC) > second.astimezone(UTC):
        raise ValidationError(_("There is no %(time)s on %(date)s in %(zone)s: the clocks go forward.") % values)
    if first.astimezone(UTC) < second.astimezone(UTC):
        text = _("%(time)s comes twice on %(date)s in %(zone)s, as the clocks go back. Choose another time.")
        raise ValidationError(text % values)
    return first.astimezone(UTC)
