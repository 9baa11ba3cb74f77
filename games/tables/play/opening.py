"""Opening a table, and starting its game once every seat is taken."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games.bots.levels import LEVELS
from games.engine import Game, Rules, nearest_preset
from games.engine.records.snapshot import dump_game
from games.live import limits
from games.live.refusals import BadRequest
from games.players.models import Player
from games.tables.characters import character_for
from games.tables.models import By, Kind, Seat, Status, Table
from games.tables.play.dealing import deal_if_shuffled
from games.tables.state import MoveEntry, Occupant, Person, TableState
from games.tables.storage.store import Draft, change
from games.tables.terms import CASUAL, Terms

DEFAULT_BOT = "expert"  # a poor partner spoils more games than strong opponents do


@transaction.atomic
def open_table(
    rules: Rules,
    seats: Sequence[Occupant],
    host: Person | None,
    terms: Terms = CASUAL,
    bot_names: Sequence[str] = (),
    **columns: Any,
) -> TableState:
    """A new table, with any of `Table`'s columns that are settled at the start. Play starts when no seat is open."""
    if len(seats) != rules.players:
        raise BadRequest(_("These rules are for %(players)d seats.") % {"players": rules.players})
    if host:
        limits.spend("tables", host.id)
    columns = terms.columns() | {"public": terms.public or columns.get("listed", False)} | columns
    columns["clock"] = columns.get("clock") or terms.default_clock
    snapshot = dump_game(Game.new(rules))
    table = Table.objects.create(rules=rules.options(), preset=nearest_preset(rules), snapshot=snapshot, **columns)
    Seat.objects.bulk_create(
        Seat(table=table, number=number, side=rules.side_of(number)) for number in range(rules.players)
    )

    def decide(draft: Draft) -> None:
        if host:
            draft.add(MoveEntry(Kind.HOST, person=host))
        if table.earlier_wins:
            draft.add(MoveEntry(Kind.TALLY, data=list(table.earlier_wins)))
        # People first: the bots are named from the host's seat.
        for number, occupant in sorted(enumerate(seats), key=lambda seat: seat[1].person is None):
            if not occupant.is_open:
                set_seat(draft, number, occupant, bot_name=bot_names[number] if bot_names else "")
        start_if_full(draft)

    return change(table.pk, decide)


def play_now(player: Player, rules: Rules | None = None, bot: str = DEFAULT_BOT, rules_name: str = "") -> TableState:
    person, rules = Person.of(player), rules or Rules()
    seats = [Occupant(person), *[Occupant(bot=bot)] * (rules.players - 1)]
    return open_table(rules, seats, person, public=True, rules_name=rules_name)


def set_seat(draft: Draft, seat: int, occupant: Occupant, by: By = By.PERSON, bot_name: str = "") -> None:
    if occupant.bot and occupant.bot not in LEVELS:
        raise BadRequest(_("There is no such bot. The levels are %(levels)s.") % {"levels": ", ".join(LEVELS)})
    state, name = draft.state, None
    if occupant.bot and not occupant.person:
        host_seat = state.seat_of(state.host_id) or 0
        name = bot_name or character_for(state.rules, occupant.bot, seat, host_seat, state.bot_names)
    draft.add(MoveEntry(Kind.SEAT, by, seat, occupant.person, occupant.bot, name))


def start_if_full(draft: Draft) -> None:
    if draft.state.status == Status.WAITING and not any(seat.is_open for seat in draft.state.seats):
        draft.add(MoveEntry(Kind.START))
        deal_if_shuffled(draft)
