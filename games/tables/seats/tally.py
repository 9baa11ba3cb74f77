"""The night's tally: how many games each side has won, over a run of rematches."""

from datetime import datetime, timedelta

from games.tables.models import Kind, Seat
from games.tables.state import MoveEntry, TableState
from games.tables.storage.store import Draft

LONGEST_BREAK = timedelta(hours=6)


def wins_tonight(state: TableState, now: datetime) -> tuple[int, ...]:
    """By side, with this game once it is won. Empty if there are none, and until the seats are settled."""
    if not (state.earlier_wins or state.ended_at) or not state.started_at:
        return ()
    wins = [0] * state.rules.sides
    if state.earlier_wins and now - state.started_at < LONGEST_BREAK:
        wins = list(state.earlier_wins)
    counts = state.terms.rematch and not state.terms.practice
    if counts and state.winner is not None and state.ended_at and now - state.ended_at < LONGEST_BREAK:
        wins[state.winner] += 1
    return tuple(wins) if any(wins) else ()


def settle_tally(draft: Draft) -> None:
    """As a rematch starts. The wins follow their sides round the table, and new sides begin with none."""
    state = draft.state
    if not state.earlier_wins:
        return
    earlier = Seat.objects.filter(table__rematch_id=state.id, table__ended_at__gt=draft.now - LONGEST_BREAK)
    came_from = _earlier_sides(state, dict(earlier.values_list("player_id", "side")))
    wins = tuple(state.earlier_wins[side] for side in came_from)
    if wins != state.earlier_wins:
        draft.add(MoveEntry(Kind.TALLY, data=list(wins)))


def _earlier_sides(state: TableState, side_then: dict[int | None, int]) -> list[int]:
    """Which side each one was in the game before. Empty if anyone is new, or has changed partners.

    A bot in someone's place changes nothing, as they may only be late.
    """
    sides = range(state.rules.sides)
    people = {person.id: state.rules.side_of(seat) for seat, (person, _bot) in enumerate(state.seats) if person}
    if not people.keys() <= side_then.keys():
        return []
    moves = {(side, side_then[player_id]) for player_id, side in people.items()}
    came_from = dict(moves)
    if len(set(came_from.values())) != len(moves):
        return []
    of_bots = (side for side in sides if side not in came_from.values())
    return [came_from[side] if side in came_from else next(of_bots) for side in sides]
