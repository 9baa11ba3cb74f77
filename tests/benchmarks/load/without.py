"""The web application with one optimization taken out: the one that WITHOUT names."""

import asyncio
import os
from functools import lru_cache
from types import SimpleNamespace

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer

from spadesite.asgi import application  # noqa: F401  it sets Django up

# isort: split
from games.live import broadcast, fragments
from games.tables.board import cards, page, scores, seats
from games.tables.play import moves
from games.tables.storage import compare_and_swap, store
from games.tables.web import audience, consumers


def nothing():
    pass


def blanks():
    """Whole fragments are still remembered."""
    fragments._form = fragments._form.__wrapped__
    fragments.Fragment.html = lru_cache(maxsize=4096)(fragments.Fragment.html)


def changes():
    consumers.changes = lambda _before, table: page.fragments(table)


def one_statement():
    compare_and_swap.connections = {"default": SimpleNamespace(vendor="")}


def known_state():
    moves.change = lambda table_id, decide, _known: store.change(table_id, decide)


def audiences():
    """Each socket has a channel of its own, and decodes each push."""
    relays = {}

    async def relay(layer, channel, listener):
        while True:
            await listener(await layer.receive(channel))

    async def listen(group, listener):
        layer = get_channel_layer()
        channel = await layer.new_channel()
        await layer.group_add(group, channel)
        relays[listener] = asyncio.create_task(relay(layer, channel, listener))

    async def leave(self, _viewer):
        relays.pop(self._hear).cancel()

    audience.listen, audience.Audience.leave, audience.Audience.of = listen, leave, audience.Audience


def threads():
    consumers.in_database = lambda work, *arguments: database_sync_to_async(work)(*arguments)


def batches():
    broadcast._BETWEEN_BATCHES = 0


def pinned_language():
    fragments._pinned = SimpleNamespace(get=str, set=str)


def translations():
    fragments._translated = fragments._translated.__wrapped__


def shared_pieces():
    pieces = {cards: "_fan _face _held_card", seats: "_tally _spotlight", scores: "_bags _contract _sets"}
    for module, names in pieces.items():
        for name in names.split():
            setattr(module, name, getattr(module, name).__wrapped__)


globals()[os.environ["WITHOUT"]]()
