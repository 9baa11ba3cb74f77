"""Waiting for one's turn without polling, for programs."""

import asyncio
from contextlib import suppress
from typing import Any

from asgiref.sync import async_to_sync
from django.db import connection

from games.live import limits
from games.live.broadcast import send_from_this_loop
from games.live.database import in_database
from games.live.stopping import when_stopping
from games.live.subscriptions import listen, stop_listening
from games.tables.seats.watching import admit_spectator, visit
from games.tables.state import TableState
from games.tables.storage.codec import decode
from games.tables.storage.store import table_group

_READ_EVERY = 3.0  # seconds. Pushes can be lost, and reading also notes that the caller is still there


def wait_for_turn(table_id: str, player_id: int | None, seconds: float, address: str | None) -> TableState:
    """The table once the player is to act or it is over, or else as it stands after `seconds` or at a restart."""
    state = visit(table_id, player_id)
    if _is_ready(state, player_id) or not seconds:
        return state
    connection.close()  # or every waiting program would hold one of the pool's
    with limits.holding("sockets", player_id), limits.holding("waits-address", limits.network_of(address)):
        state = async_to_sync(_listen)(state, player_id, seconds)
    admit_spectator(state, player_id)  # the host may have turned spectators off since
    return state


def _is_ready(state: TableState, player_id: int | None) -> bool:
    return state.is_over or (state.to_act is not None and state.to_act == state.seat_of(player_id))


async def _listen(state: TableState, player_id: int | None, seconds: float) -> TableState:
    send_from_this_loop()
    group, pushes = table_group(state.id), asyncio.Queue[dict[str, Any]]()
    try:
        await listen(group, pushes.put)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds) as patience:
                with when_stopping(lambda: None if patience.expired() else patience.reschedule(0)):
                    state = await in_database(visit, state.id, player_id)
                    while not _is_ready(state, player_id):
                        state = await _next_state(state, player_id, pushes)
    finally:
        await stop_listening(group, pushes.put)
    return state


async def _next_state(state: TableState, player_id: int | None, pushes: asyncio.Queue[dict[str, Any]]) -> TableState:
    try:
        async with asyncio.timeout(_READ_EVERY):
            return max(state, decode((await pushes.get())["state"]), key=lambda known: known.version)
    except TimeoutError:
        return await in_database(visit, state.id, player_id)
