"""Tables that start from cards already dealt: another game part of the way through, or the guided first hand."""

from collections.abc import Sequence

from django.db import transaction

from games.engine import Rules, Standing
from games.players.models import Player
from games.tables.models import By, Kind
from games.tables.play.dealing import look_for
from games.tables.play.forced_moves import make_forced_bids
from games.tables.play.opening import open_table, set_seat
from games.tables.state import MoveEntry, Occupant, Person, TableState
from games.tables.storage.store import Draft, change
from games.tables.terms import LESSON, PRACTICE, Terms

_LESSON_RULES = Rules(nil=0, blind_nil=0, max_hands=1)
# Sure winners to count, and a short suit to run out of.
_LESSON_DEAL = {
    "dealer": 0,
    "deal": [
        "AS KS 6S 4S AH 9H 5H 3H KD 7D 4D 2D 3C",
        "QS 8S 3S KH 8H 2H JD 9D 5D AC TC 7C 4C",
        "JS 7S 2S QH JH 6H AD QD 6D KC 9C 6C 2C",
        "TS 9S 5S TH 7H 4H TD 8D 3D QC JC 8C 5C",
    ],
}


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
        for number in rules.clockwise_after(seat - 1):  # the person first: the bots are named from their seat
            set_seat(draft, number, Occupant(person) if number == seat else Occupant(bot=level))
        draft.add(MoveEntry(Kind.START, data={"totals": list(start.totals), "bags": list(start.bags)}))
        for entry in copied:
            draft.add(entry)
        if player.always_look:
            look_for(draft, player.pk)
        make_forced_bids(draft)

    return change(open_table(rules, [Occupant()] * rules.players, person, terms).id, decide)


def open_lesson(player: Player) -> TableState:
    """The learner deals, so they hear every bid and see a whole trick before they play to it."""
    dealt = [MoveEntry(Kind.DEAL, By.COPY, data=_LESSON_DEAL)]
    return open_practice(_LESSON_RULES, Standing((0, 0), (0, 0)), dealt, player, 0, "medium", LESSON)
