"""The base of every socket: a page made of fragments, kept up to date."""

import asyncio
import json
import logging
from collections.abc import Mapping
from contextlib import AsyncExitStack
from time import monotonic
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils.translation import gettext as _
from prometheus_client import Gauge

from games.live import limits
from games.live.broadcast import send_from_this_loop
from games.live.fragments import Fragment, Notice, pin_language
from games.live.outages import OUTAGES, apology, raise_unless_outage
from games.live.periodic import PeriodicCheck
from games.live.refusals import BadRequest, Refused, TooMany
from games.live.stopping import when_stopping
from games.live.subscriptions import listen, stop_listening
from games.live.words import Reader, for_reader, reader

MESSAGE_LIMIT = 4096  # characters. daphne's own limit is far higher, as it binds what we send too
RECONNECT = 4000  # static/js/live.js reloads the page after this close code; daphne cannot send the standard 1012
TRY_AGAIN = 4013  # static/js/socket.js connects again after this one, without reloading
OVER_A_LIMIT = 4429  # and after this one too, but not soon
PING, PONG = "ping", "pong"  # it asks when the line is quiet, as a page cannot see protocol pings

SOCKETS = Gauge("spades_sockets", "Websockets open in this process", ["kind"])

logger = logging.getLogger(__name__)


class LiveConsumer(AsyncWebsocketConsumer):
    scope: Any

    def __init__(self) -> None:
        super().__init__()
        self.held = AsyncExitStack()  # what to let go of when the socket closes
        self.one_at_a_time = asyncio.Lock()
        self.hearing: set[asyncio.Task[None]] = set()
        self.shown: dict[str, Fragment] = {}
        self.reader = Reader(self.prefers_tricks)
        self.notices = 0
        self.next_free_ping = monotonic()
        self.is_accepted = False
        self.is_closed = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        send_from_this_loop()
        pin_language()
        self.scope, self.base_send = scope, send
        try:
            async with self.held as held:
                self._count_against_limits()
                held.enter_context(SOCKETS.labels(type(self).__name__).track_inprogress())
                await self.dispatch(await receive())  # the handshake: until then, a close could give no code
                held.enter_context(when_stopping(lambda: self._start({"type": "server.stopping"})))
                while True:
                    await self.dispatch(await receive())
        except StopConsumer:
            pass
        except TooMany as refusal:
            await receive()
            await AsyncWebsocketConsumer.accept(self)  # a refused handshake could not tell the page why
            await self.turn_away(refusal)
        except OUTAGES as error:
            await self._close_for_now(error)
        finally:
            self.is_closed = True
            PeriodicCheck.forget(self)
            await asyncio.gather(*self.hearing)

    def _count_against_limits(self) -> None:
        # The player comes first, so that one who is refused uses up nothing of what their neighbours share.
        for suffix, who in ("", self.player_id), ("-address", self._network):
            if who:
                limits.spend_here(f"connections{suffix}", who)
                self.held.enter_context(limits.holding(f"sockets{suffix}", who))

    @property
    def _network(self) -> str:
        return limits.network_of((self.scope.get("client") or [""])[0])

    async def server_stopping(self, event: dict[str, Any]) -> None:
        await self.close(TRY_AGAIN)

    async def accept(self, *args: Any, **kwargs: Any) -> None:
        self.is_accepted = True
        await super().accept(*args, **kwargs)

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        if not self.is_closed:
            self.is_closed = True
            await super().close(code, reason)

    async def send(self, *args: Any, **kwargs: Any) -> None:
        """daphne raises between a page's goodbye and its own notice of it, in whichever task is sending."""
        try:
            await super().send(*args, **kwargs)
        except Disconnected:
            self.is_closed = True

    async def _close_for_now(self, error: Exception) -> None:
        raise_unless_outage(error)
        logger.warning("A socket was closed: %s", error)
        if not (self.is_accepted or self.is_closed):
            await LiveConsumer.accept(self)  # Firefox waits longer after each refused handshake, up to a minute
        await self.close(TRY_AGAIN)

    async def turn_away(self, refusal: TooMany) -> None:
        await self.notify(str(refusal))
        await self.close(OVER_A_LIMIT)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first hop to its one shared thread to tidy connections, which `in_database` does as it goes.
        async with self.one_at_a_time:
            reader.set(self.reader)  # the task is this socket's own
            await getattr(self, get_handler_name(message))(message)

    @property
    def player_id(self) -> int | None:
        player = self.scope.get("player")
        return getattr(player, "pk", None)

    def prefers_tricks(self) -> bool:
        return False

    async def join(self, group: str) -> None:
        self.held.push_async_callback(stop_listening, group, self.hear)
        await listen(group, self.hear)

    async def hear(self, push: dict[str, Any]) -> None:
        """Act on a push once the socket is free, without holding up the caller."""
        self._start(push)

    def _start(self, push: dict[str, Any]) -> None:
        task = asyncio.create_task(self._act_on(push))
        self.hearing.add(task)
        task.add_done_callback(self.hearing.discard)

    async def _act_on(self, push: dict[str, Any]) -> None:
        try:
            await self.dispatch(push)
        except OUTAGES as error:
            await self._close_for_now(error)

    async def show(self, fragments: Mapping[str, Fragment]) -> None:
        """Send those of the fragments that differ from what the page already has."""
        changed = {name: fragment for name, fragment in fragments.items() if self.shown.get(name) != fragment}
        if changed and not self.is_closed:
            self.shown.update(changed)
            await self.send(for_reader(self.reader, "".join, map(str, changed.values())))  # any task may call this

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.is_closed:
            return
        try:
            if text_data == PING and monotonic() >= self.next_free_ping:
                self.next_free_ping = monotonic() + 1  # or a hall's idle pages would use up their shared allowance
            else:
                limits.spend_here("messages", self.player_id or self._network)
        except TooMany as refusal:
            await self.turn_away(refusal)  # daphne would queue whatever else it sent, without bound
            return
        if text_data == PING:
            await self.send(PONG)
            return
        try:
            await self.handle(_parse(text_data))
        except Refused as refusal:
            await self.notify(str(refusal))
        except OUTAGES as error:
            raise_unless_outage(error)
            await self.notify(apology(error))

    async def handle(self, message: dict[str, Any]) -> None:
        raise BadRequest(_("This page takes no messages."))

    async def notify(self, text: str) -> None:
        self.notices += 1
        await self.show({"notice": Notice(text, self.notices)})


def _parse(text: str | None) -> dict[str, Any]:
    if text is None:
        raise BadRequest(_("A message must be text, not binary."))
    if not text.strip():
        raise BadRequest(_("That message was empty."))
    if len(text) > MESSAGE_LIMIT:
        raise BadRequest(_("That message was too long: the limit is %(limit)d characters.") % {"limit": MESSAGE_LIMIT})
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise BadRequest(_("A message must be a JSON object."))
    return message
