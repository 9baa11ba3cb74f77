"""What the site does at a table by itself: bots' turns, moves for those who are out of time, and the next deal."""

import random
from contextlib import suppress
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db.models import Exists, IntegerField, Min, OuterRef, Q
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils import timezone

from games.bots.levels import choose_action
from games.bots.steady.asking import kept_bots
from games.bots.steady.choosing import is_itself, steady_action
from games.engine import seat_view
from games.live.refusals import Refused
from games.tables.models import By, Kind, Move, Seat, Status, Table
from games.tables.play.dealing import deal
from games.tables.play.ending import finish_if_decided
from games.tables.play.moves import Actor, make_move
from games.tables.seats import absences
from games.tables.seats.leaving import STAND_IN
from games.tables.signals import kept_bots_asked
from games.tables.state import MoveEntry, TableState
from games.tables.storage.log import standing
from games.tables.storage.store import Draft, change, changes_table, load
from games.tables.timing import clocks
from games.tables.timing.uptime import is_down, uptime

_EARLY = timedelta(seconds=0.1)  # a worker's timer can fire a little before its time
_OVERDUE = timedelta(seconds=2)
_SWEPT_FOR = 4  # seconds
_ON_TIME, _LEAST_EFFORT = 0.2, 0.03  # seconds, and a share
_JUST_BACK = timedelta(seconds=5)


def act_if_due(table_id: str, turn: int) -> None:
    """Do what was due at `turn`. Tasks get lost and doubled, so one that finds nothing to do is no fault."""
    with suppress(Refused):
        state = load(table_id)
        if state.turn != turn or state.due_at is None:
            return
        if state.to_act is not None and state.on_the_clock:
            _mind_clock(state, state.to_act)
        elif state.due_at > timezone.now() + _EARLY:
            return
        elif state.to_act is None:
            change(table_id, partial(_deal_at, turn=turn), state)
        elif state.terms.steady_bots:
            _play_steadily(state, state.to_act)
        elif not _owner_is_shut_out(state, state.to_act):
            _play_for(state, state.to_act, state.seats[state.to_act].bot, By.BOT)


def overdue_tables() -> list[tuple[str, int]]:
    now, up = timezone.now(), uptime()
    # A bot's turn has a task of its own, which is given time to run. A clock has none.
    person_to_act = Exists(Seat.objects.filter(table=OuterRef("pk"), bot="", number=OuterRef("to_act")))
    late = Q(due_at__lt=now - _OVERDUE) | Q(person_to_act, clock__gt=0, due_at__lt=now)
    to_act = Cast(KT("snapshot__hand__to_act"), IntegerField())
    playing = Table.objects.filter(status=Status.PLAYING).alias(to_act=to_act).order_by("due_at")
    # Asking every second for each late turn would bury workers that are already behind.
    asked = [
        (pk, turn)
        for pk, turn, due_at in playing.filter(late).values_list("pk", "turn", "due_at")
        if not due_at
        or due_at > now - _OVERDUE
        or cache.add(f"swept:{pk}:{turn}:{due_at.timestamp()}", True, _SWEPT_FOR)
    ]
    if now - up.since < _JUST_BACK and cache.add(f"swept:{up.since.timestamp()}", True, 2 * _JUST_BACK.seconds):
        asked += playing.filter(clock__gt=0).exclude(late).values_list("pk", "turn")  # so that pages see them restart
    return asked


@changes_table
def play_out_the_hand(draft: Draft) -> None:
    """For an event that can wait no longer."""
    while (seat := draft.state.to_act) is not None:
        action = choose_action(STAND_IN, seat_view(draft.state.game, seat), random.Random())
        draft.add(MoveEntry(Kind.ACTION, By.CLOCK, seat, text=str(action)))
    finish_if_decided(draft)


def bot_lag() -> float:
    """Seconds since the longest-waiting automatic action was due."""
    earliest = Table.objects.filter(status=Status.PLAYING).aggregate(due=Min("due_at"))["due"]
    return max(0.0, (timezone.now() - earliest).total_seconds()) if earliest else 0.0


def shelf_of_bots() -> Path:
    return Path(settings.DATA_DIR, "bots")


def _owner_is_shut_out(state: TableState, seat: int) -> bool:
    """Moves made for a person can cost them the game, so none is made while they could not come back."""
    return state.terms.plays_on and state.seats[seat].person is not None and is_down()


def _deal_at(draft: Draft, turn: int) -> None:
    if draft.state.turn == turn:
        deal(draft)


def _mind_clock(state: TableState, seat: int) -> None:
    up, turn = uptime(), state.turn
    if (
        not clocks.has_timed_out(state, up)
        or clocks.is_gathering(state, up)
        or clocks.is_finding_the_way_back(state, seat, up)
    ):
        change(state.id, partial(absences.restart_interrupted_clock, up=up))
        return
    state = change(state.id, partial(absences.abort_if_never_came, turn=turn, up=up))
    if state.turn == turn and clocks.has_timed_out(state, up):
        _play_for(state, seat, STAND_IN, By.CLOCK)
        change(state.id, partial(absences.hold_seat_if_idle, seat=seat))


def _effort(state: TableState) -> float:
    """Workers that have fallen behind catch up by thinking less."""
    late = (timezone.now() - state.due_at).total_seconds() if state.due_at else 0.0
    return max(_LEAST_EFFORT, _ON_TIME / max(late, _ON_TIME))


def _play_for(state: TableState, seat: int, level: str, by: By) -> None:
    turn, effort = state.turn, _effort(state)
    while state.turn == turn:  # a look leaves the turn where it is
        action = choose_action(level, seat_view(state.game, seat), random.Random(), effort)
        state = make_move(state.id, Actor(by, seat=seat), turn, action, state)


def _play_steadily(state: TableState, seat: int) -> None:
    """It waits for the kernel, where another table would let medium move. The sweep asks again."""
    level, seed = state.seats[seat].bot, Table.objects.values_list("seed", flat=True).get(pk=state.id)
    fingerprint = next((answer for _, answer in kept_bots_asked.send(None, table_id=state.id) if answer), "")
    if kept := kept_bots(shelf_of_bots(), fingerprint):
        action = kept.action(level, state.game, _hands_so_far(state), seed)
    else:
        action = steady_action(level, state.game, seat, seed) if is_itself(level) else None
    if action:
        make_move(state.id, Actor(By.BOT, seat=seat), state.turn, action, state)


def _hands_so_far(state: TableState) -> list[dict[str, Any]]:
    """As a record has them. They show every card, so they are for the site's own bots alone."""
    hands: list[dict[str, Any]] = []
    for move in standing(Move.objects.filter(table=state.id, number__lte=state.version)):
        if move.kind == Kind.DEAL:
            hands.append(dict(move.data or {}, actions=[]))
        elif move.kind == Kind.ACTION:
            hands[-1]["actions"].append(f"{move.seat} {move.text}")
    return hands
