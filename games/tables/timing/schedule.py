"""When the site next acts at a table by itself. The pauses are there for people to follow the play."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.conf import settings

from games.engine import Phase
from games.engine.certainty import takes_the_rest
from games.engine.tricks import open_trick
from games.players.preferences import Pace
from games.tables.models import Status
from games.tables.state import Occupant, TableState

# Seconds, at a pace of 1.
BOT_PAUSE = 0.7
TRICK_PAUSE = 1.3
HAND_PAUSE = 9.0

_PACES = {Pace.RELAXED.value: 1.6, Pace.NORMAL.value: 1.0, Pace.BRISK.value: 0.5}


def paced(seconds: float, seats: Sequence[Occupant]) -> float:
    """At the pace of the slowest person who is playing."""
    slowest = max((_PACES[seat.person.pace] for seat in seats if seat.person and not seat.bot), default=1.0)
    return seconds * slowest * max(0.0, settings.SPADES_PACE)


def is_a_formality(state: TableState) -> bool:
    """Whether the site may play out the hand. A last trick is left to be played: it takes no longer than watching."""
    hand, people = state.game.hand, state.people_present
    if state.to_act is None or hand is None or not people or not all(person.finish_certain for person in people):
        return False
    return len(hand.held[state.to_act]) > 1 and takes_the_rest(state.rules, hand) is not None


def next_due(before: TableState, after: TableState, now: datetime) -> datetime | None:
    if _awaited(after) == _awaited(before):
        return after.due_at  # as it was, unless an entry restarted the clock. A look must never move a deadline
    if after.on_the_clock:
        return now + timedelta(seconds=after.clock)
    if after.status == Status.PLAYING and after.game.hand is None and not after.is_paused:
        return now + timedelta(seconds=settings.SHUFFLE_WAIT_SECONDS)
    pause = _pause(after)
    return None if pause is None else now + timedelta(seconds=paced(pause, after.seats))


def _awaited(state: TableState) -> tuple[object, ...]:
    seat = state.to_act
    return state.status, state.turn, seat, seat is not None and bool(state.seats[seat].bot), state.is_paused


def _pause(state: TableState) -> float | None:
    hand = state.game.hand
    if state.status != Status.PLAYING or state.is_paused:
        return None
    if not (state.spectators or any(seat.person for seat in state.seats)):
        return 0  # nobody can be following it
    if hand is None or hand.to_act is None:
        return HAND_PAUSE
    if not state.seats[hand.to_act].bot:
        return None
    leads = hand.phase is Phase.PLAYING and not open_trick(state.rules, hand.plays)
    return BOT_PAUSE + (TRICK_PAUSE if leads else 0)
