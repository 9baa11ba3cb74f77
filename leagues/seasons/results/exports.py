"""A league in other programs: calendars and spreadsheets."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, timedelta

from django.core import signing
from django.utils.translation import gettext as _

from games.players.models import Player
from leagues.seasons.models import Outcome, Season
from leagues.seasons.queries import fixtures_of, published_fixtures
from leagues.seasons.standings import standings

_GAME_LENGTH = timedelta(hours=1)
_signer = signing.Signer(salt="league-calendar")


def calendar_token(player: Player) -> str:
    """Calendar programs cannot log in, so the feed's address is the secret."""
    return _signer.sign(str(player.pk))


def calendar_owner(token: str) -> Player | None:
    try:
        return Player.objects.filter(pk=_signer.unsign(token), is_active=True).first()
    except signing.BadSignature:
        return None


def calendar_of(player: Player, absolute: Callable[[str], str]) -> bytes:
    """A fixture is at its agreed time, or else all day on its play-by date."""
    from icalendar import Calendar, Event  # slow to import, and most processes never write a calendar

    calendar = Calendar()
    calendar.add("prodid", "-//Spadesite//Fixtures//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", _("Spades fixtures"))
    for fixture in fixtures_of(player).exclude(outcome__in=(Outcome.BYE, Outcome.VOID, Outcome.FORFEIT)):
        if not (fixture.agreed_at or fixture.is_pending):
            continue
        url, title = absolute(fixture.get_absolute_url()), f"{fixture.league}: {fixture}"
        start = fixture.agreed_at.astimezone(UTC) if fixture.agreed_at else fixture.round.play_by
        summary = title if fixture.agreed_at else _("Play by today: %(title)s") % {"title": title}
        end = start + (_GAME_LENGTH if fixture.agreed_at else timedelta(days=1))
        event = Event.new(uid=url, url=url, sequence=fixture.revision, summary=summary, start=start, end=end)
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def standings_csv(season: Season) -> bytes:
    header = ["division", "rank", "name", "played", "wins", "draws", "losses"]
    header += ["difference", "points", "percentage", "rating", "decided_by"]
    rows = (
        [
            *(division.name, row.rank, row.entry.name, row.played, row.wins, row.draws, row.losses),
            *(row.line.difference, row.line.scored),
            round(row.line.percentage, 2) if season.duplicate_hands and row.line.percentage is not None else None,
            row.line.rating and round(row.line.rating),
            row.line.decided_by,
        ]
        for division, table in standings(season).items()
        for row in table
    )
    return _csv([header, *rows])


def results_csv(season: Season) -> bytes:
    sides = season.game_rules.sides
    header = ["round", "division", "play_by", "outcome"]
    header += [f"{column}_{side}" for side in range(1, sides + 1) for column in ("side", "points")]
    rows: list[Iterable[object]] = [header]
    for fixture in published_fixtures().filter(round__season=season):
        points: Sequence[int | None] = fixture.shown_points or (None,) * sides
        cells = [cell for pair in zip(fixture.side_names(), points, strict=False) for cell in pair]
        rows.append([fixture.round.number, fixture.division.name, fixture.round.play_by, fixture.outcome, *cells])
    return _csv(rows)


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    # Every text is quoted, since a spreadsheet that splits on semicolons would find a new cell inside a bare one.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8


def _as_text(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless it starts with an apostrophe."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell
