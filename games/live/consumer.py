"""The base of every socket: a page made of fragments, kept up to date."""

import json
from collections.abc import Mapping
from typing import Any, ClassVar

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import DatabaseError
from django.utils.translation import gettext as _

from games.live.broadcast import send_from_this_loop
from games.live.fragments import Fragment, Notice
from games.live.pulse import Pulse
from games.live.refusals import BadRequest, Refused

MESSAGE_LIMIT = 4096  # characters. daphne's own limit is far higher, as it binds what we send too
RECONNECT = 4000  # static/js/live.js connects again after this close code; daphne cannot send the standard 1012


class LiveConsumer(AsyncWebsocketConsumer):
    pulse: ClassVar[Pulse[Any]]
    scope: Any

    def __init__(self) -> None:
        super().__init__()
        self.groups: list[str] = []  # Channels leaves these when the socket closes
        self.shown: dict[str, Fragment] = {}
        self.notices = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        send_from_this_loop()
        try:
            await super().__call__(scope, receive, send)
        finally:
            self.pulse.discard(self)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first hop to its one shared thread to tidy connections, which `in_database` does as it goes.
        await getattr(self, get_handler_name(message))(message)

    @property
    def player_id(self) -> int | None:
        player = self.scope.get("player")
        return getattr(player, "pk", None)

    async def join(self, group: str) -> None:
        self.groups.append(group)
        await self.channel_layer.group_add(group, self.channel_name)

    async def show(self, fragments: Mapping[str, Fragment]) -> None:
        """Send those of the fragments that differ from what the page already has."""
        changed = {name: fragment for name, fragment in fragments.items() if self.shown.get(name) != fragment}
        if changed:
            self.shown.update(changed)
            await self.send("".join(map(str, changed.values())))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            await self.handle(_parse(text_data))
        except Refused as refusal:
            await self.notify(str(refusal))
        except DatabaseError:
            await self.notify(_("The site cannot reach its database just now. Try again in a moment."))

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
