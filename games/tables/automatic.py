"""What the site does at a table by itself: bots' turns and the next deal."""

import random
from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from games.bots.levels import choose_action
from games.engine.view import seat_view
from games.live.refusals import Refused
from games.tables.dealing import deal
from games.tables.models import By, Status, Table
from games.tables.moves import Actor, make_move
from games.tables.state import TableState
from games.tables.store import Draft, change, load

_EARLY = timedelta(seconds=0.1)  # a worker's timer can fire a little before its time
_OVERDUE = timedelta(seconds=2)


def act_if_due(table_id: str, turn: int) -> None:
    """Do what was due at `turn`. Tasks get lost and doubled, so one that finds nothing to do is no fault."""
    with suppress(Refused):
        state = load(table_id)
        if state.turn != turn or state.due_at is None or state.due_at > timezone.now() + _EARLY:
            return
        if state.to_act is None:
            change(table_id, lambda draft: _deal_at(draft, turn), state)
        else:
            _play_bot(state, state.to_act)


def overdue_tables() -> list[tuple[str, int]]:
    late = Table.objects.filter(status=Status.PLAYING, due_at__lt=timezone.now() - _OVERDUE)
    return list(late.order_by("due_at").values_list("pk", "turn"))


def _deal_at(draft: Draft, turn: int) -> None:
    if draft.state.turn == turn:
        deal(draft)


def _play_bot(state: TableState, seat: int) -> None:
    turn = state.turn
    while state.turn == turn and (level := state.seats[seat].bot):  # a look leaves the turn with the bot
        action = choose_action(level, seat_view(state.game, seat), random.Random())
        state = make_move(state.id, Actor(By.BOT, seat=seat), turn, action, state)
