"""The words and picture that a link unfurls to.

A preview is forwarded, and kept by a messenger long after. A phone's share sheet even reads it from the sender's own
page. So it is the same whoever asks, and says less than the page may: of anything private, only the kind of link.
"""

from dataclasses import dataclass, replace
from datetime import date

from django.utils.dateformat import format as format_date
from django.utils.functional import Promise
from django.utils.translation import gettext, gettext_lazy as _

from games.replays.sources import Source
from games.tables.board.table_view import TableView
from games.tables.models import Status
from games.tables.wording.rules import table_title
from leagues.tournaments.access import is_listed
from leagues.tournaments.models import Status as EventStatus, Tournament


@dataclass(frozen=True)
class Preview:
    picture: str  # of those in static/app/previews/
    title: str | Promise
    description: str | Promise


SITE = Preview("site", _("Play Spades"), _("Play Spades with friends or bots. Free, with no sign-up."))
TABLE = Preview("table", _("Come and play Spades"), _("You are invited to a table. It opens in any browser."))
PRIVATE_SEAT = Preview("table", _("A private link, not an invitation"), _("Open it yourself. Send it to nobody else."))
TOURNAMENT = Preview("tournament", _("A Spades tournament"), _("Open the link to take part, or to follow the games."))
REPLAY = Preview("replay", _("A game of Spades, replayed"), _("Step through every bid and every book."))
DAILY = Preview(
    "daily", _("The daily deal"), _("Everyone gets the same hands of Spades, and one try. How will you do?")
)

# A refusal at one of these addresses has the same preview, so that it does not tell what is there.
BY_ROUTE = {
    "table": TABLE,
    "join": TABLE,
    "private-seat": PRIVATE_SEAT,
    "tournament": TOURNAMENT,
    "tournament-invitation": TOURNAMENT,
    "replay": REPLAY,
    "replay-review": REPLAY,
    "upload-replay": REPLAY,
    "upload-review": REPLAY,
    "daily": DAILY,
    "daily-day": DAILY,
}


def of_table(table: TableView, has_spectators: bool) -> Preview:
    if not has_spectators or table.event_label:  # the event may be a private one
        return TABLE
    values = {"host": table.host_name, "rules": table_title(table.rules, table.terms), "players": table.rules.players}
    if table.status == Status.WAITING:
        title = gettext("%(host)s invites you to play Spades") % values if table.host_name else TABLE.title
        return Preview("table", title, gettext("%(rules)s, for %(players)d. Take a seat, with no sign-up.") % values)
    title = gettext("Spades at %(host)s's table") % values if table.host_name else gettext("A game of Spades")
    return Preview("table", title, gettext("%(rules)s, for %(players)d. Open the link to see the game.") % values)


def of_replay(source: Source, table: TableView) -> Preview:
    if source.is_private:
        return REPLAY
    rules = table.rules
    sides = (" & ".join(table.names[seat] for seat in rules.seats_of(side)) for side in range(rules.sides))
    title = gettext("Replay: %(sides)s") % {"sides": gettext(" vs. ").join(sides)}
    return Preview("replay", title, f"{table_title(rules, table.terms)}. {REPLAY.description}")


def of_tournament(tournament: Tournament) -> Preview:
    if not is_listed(tournament):
        return TOURNAMENT
    start = format_date(tournament.start.astimezone(tournament.zone), "D, M j, g:i A T")
    facts = [gettext("Spades tournament"), tournament.get_format_display(), start]
    if tournament.status != EventStatus.OPEN:
        facts.append(tournament.get_status_display())
    return Preview("tournament", tournament.name, " · ".join(map(str, facts)))


def of_day(day: date) -> Preview:
    return replace(DAILY, title=gettext("The daily deal of %(day)s") % {"day": format_date(day, "F j, Y")})
