"""A table that takes up another game part of the way through."""

from collections.abc import Sequence

from django.db import transaction

from games.engine.game import Standing
from games.engine.rules import Rules
from games.players.models import Player
from games.tables.models import Kind
from games.tables.play.dealing import look_for
from games.tables.play.forced_bids import make_forced_bids
from games.tables.play.opening import open_table, set_seat
from games.tables.state import MoveEntry, Occupant, Person, TableState
from games.tables.storage.store import Draft, change
from games.tables.terms import PRACTICE, Terms


@transaction.atomic
def open_practice(
    rules: Rules,
    start: Standing,
    copied: Sequence[MoveEntry],
    player: Player,
    seat: int,
    level: str,
    terms: Terms = PRACTICE,
) -> TableState:
    """Unrated and link-only, with bots in the other seats. `copied` is the deals and actions so far."""
    person = Person.of(player)

    def decide(draft: Draft) -> None:
        for number in range(rules.players):
            set_seat(draft, number, Occupant(person) if number == seat else Occupant(bot=level))
        draft.add(MoveEntry(Kind.START, data={"totals": list(start.totals), "bags": list(start.bags)}))
        for entry in copied:
            draft.add(entry)
        if player.always_look:
            look_for(draft, player.pk)
        make_forced_bids(draft)

    return change(open_table(rules, [Occupant()] * rules.players, person, terms).id, decide)
