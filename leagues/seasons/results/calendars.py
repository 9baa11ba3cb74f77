"""A player's fixtures as a calendar feed. Calendar programs cannot log in, so the feed's address is the secret."""

from collections.abc import Callable
from datetime import UTC, date, timedelta

from django.core import signing
from django.db.models import F
from django.utils.translation import gettext as _

from games.players.models import Player
from leagues.seasons.models import Outcome
from leagues.seasons.queries import fixtures_of

_GAME_LENGTH = timedelta(hours=1)
_signer = signing.Signer(salt="league-calendar")


def calendar_token(player: Player) -> str:
    """A player's first has no count, so those that were handed out before there was one still work."""
    return _signer.sign(f"{player.pk}-{player.calendar_resets}" if player.calendar_resets else str(player.pk))


def calendar_owner(token: str) -> Player | None:
    try:
        pk, _dash, resets = _signer.unsign(token).partition("-")
    except signing.BadSignature:
        return None
    return Player.objects.filter(pk=pk, calendar_resets=int(resets or 0), is_active=True).first()


def reset_calendar_token(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(calendar_resets=F("calendar_resets") + 1)


def calendar_of(player: Player, absolute: Callable[[str], str]) -> bytes:
    """A fixture is at its agreed time, or else all day on its play-by date."""
    from icalendar import Calendar, Event, Timezone  # slow to import, and most processes never write a calendar

    calendar = Calendar()
    calendar.add("prodid", "-//Spadesite//Fixtures//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", _("Spades matches"))
    for fixture in fixtures_of(player).exclude(outcome__in=(Outcome.BYE, Outcome.VOID, Outcome.FORFEIT)):
        if not (fixture.agreed_at or fixture.is_pending):
            continue
        url, title = absolute(fixture.get_absolute_url()), f"{fixture.league}: {fixture}"
        start = fixture.agreed_at.astimezone(UTC) if fixture.agreed_at else fixture.round.play_by
        summary = title if fixture.agreed_at else _("Play by today: %(title)s") % {"title": title}
        end = start + (_GAME_LENGTH if fixture.agreed_at else timedelta(days=1))
        event = Event.new(uid=url, url=url, sequence=fixture.revision, summary=summary, start=start, end=end)
        calendar.add_component(event)
    if not calendar.subcomponents:  # RFC 5545 requires one, and a time zone shows as nothing
        calendar.add_component(Timezone.from_tzid("UTC", first_date=date(1970, 1, 1), last_date=date(1970, 1, 2)))
    return bytes(calendar.to_ical())
