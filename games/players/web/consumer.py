"""The base of every socket that knows who is behind it."""

from functools import cache, partial
from typing import Any

from django.contrib.sessions.models import Session
from django.utils import timezone

from games.live.consumer import RECONNECT, LiveConsumer
from games.live.database import in_database
from games.live.fragments import Fragment, fragment
from games.live.periodic import PeriodicCheck
from games.players.models import Player
from games.players.notices import player_group
from games.players.preferences import prefers_tricks
from games.venue.banner import Banner, banner_of
from games.venue.current import venue


@fragment("live/alert.html")
class Alert(Fragment):
    """A notice, as it arrives."""

    id: int
    text: str
    url: str
    summons: bool = False  # the page follows its link by itself


async def check_sessions(sockets: list["PlayerConsumer"]) -> None:
    """Note who is online. A ban or a logout ends sockets by a push, and this ends any that the push missed."""
    welcome = await in_database(_still_welcome, {socket.credentials for socket in sockets})
    for socket in sockets:
        if socket.credentials not in welcome:
            await socket.close(RECONNECT)


def _still_welcome(present: set[tuple[int, str]]) -> set[tuple[int, str]]:
    now = timezone.now()
    players = Player.objects.filter(pk__in={player_id for player_id, _key in present}, is_active=True)
    players.update(last_seen=now)
    active = set(players.values_list("pk", flat=True))
    sessions = Session.objects.filter(pk__in={key for _id, key in present}, expire_date__gt=now)
    keys = set(sessions.values_list("pk", flat=True))
    return {(player_id, key) for player_id, key in present if player_id in active and key in keys}


async def show_banner(sockets: list["PlayerConsumer"]) -> None:
    """A game can outlast the warning of maintenance. No push is needed, and a banner's own start and end are met."""
    now = await in_database(venue)
    in_zone = cache(partial(banner_of, now))
    for socket in sockets:
        banner = in_zone(getattr(socket.scope.get("player"), "time_zone", ""))
        if banner != Banner() or "banner" in socket.shown:
            await socket.show({"banner": banner})


class PlayerConsumer(LiveConsumer):
    banner_check = PeriodicCheck(10.0, show_banner)
    session_check = PeriodicCheck(30.0, check_sessions, part_by=lambda socket: socket.player_id)

    @property
    def credentials(self) -> tuple[int, str]:
        return self.scope["player"].pk, self.scope["session_key"]

    def prefers_tricks(self) -> bool:
        return prefers_tricks(self.scope.get("player"))

    async def accept(self, *args: Any, **kwargs: Any) -> None:
        if self.player_id:
            await self.join(player_group(self.player_id))
            self.session_check.add(self)
        await super().accept(*args, **kwargs)
        self.banner_check.add(self)

    async def player_changed(self, event: dict[str, Any]) -> None:
        await self.close(RECONNECT)

    async def player_notified(self, event: dict[str, Any]) -> None:
        await self.show({"alert": Alert(event["id"], event["text"], event["url"], event.get("summons", False))})

    async def preferences_changed(self, event: dict[str, Any]) -> None:
        """Only a table has any use for this."""
