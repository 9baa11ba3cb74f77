"""The header's bell, and the socket that keeps it up to date on ordinary pages."""

from typing import Any

from django.db.models import Count
from django.utils.translation import gettext as _

from games.live.database import in_database
from games.live.fragments import Fragment, fragment
from games.live.periodic import PeriodicCheck
from games.players.models import Notice, Player
from games.players.notices import unread_count
from games.players.signals import summonses_requested
from games.players.web.consumer import Alert, PlayerConsumer


@fragment("friends/bell.html")
class Bell(Fragment):
    unread: int = 0
    is_member: bool = False  # a guest's bell is hidden until it has news


def bell_of(player: Player) -> Bell:
    return Bell(unread_count(player), not player.is_guest)


async def recount(sockets: list["BellConsumer"]) -> None:
    """Finds what a lost push missed, and what has been read in another tab."""
    counts, summonses = await in_database(_waiting_for, {socket.player.pk for socket in sockets})
    for socket in sockets:
        await socket.show({"bell": Bell(counts.get(socket.player.pk, 0), not socket.player.is_guest)})
        if (url := summonses.get(socket.player.pk)) and getattr(socket.shown.get("alert"), "url", "") != url:
            await socket.show({"alert": Alert(0, _("Your game has begun."), url, summons=True)})


def _waiting_for(player_ids: set[int]) -> tuple[dict[int, int], dict[int, str]]:
    answers: list[Any] = summonses_requested.send(Player, player_ids=player_ids)
    return _unread_counts(player_ids), {pk: url for _receiver, urls in answers for pk, url in urls.items()}


def _unread_counts(player_ids: set[int]) -> dict[int, int]:
    unread = Notice.objects.filter(player__in=player_ids, is_read=False)
    return dict(unread.order_by().values_list("player").annotate(Count("pk")))


class BellConsumer(PlayerConsumer):
    periodic_check = PeriodicCheck(5.0, recount)
    player: Player

    async def connect(self) -> None:
        # A page left open after a logout is let in too: refused, it would knock every few seconds for ever.
        await self.accept()
        player = self.scope.get("player")
        if not isinstance(player, Player):
            await self.show({"bell": Bell()})
            return
        self.player = player
        await recount([self])
        self.periodic_check.add(self)

    async def player_notified(self, event: dict[str, Any]) -> None:
        await super().player_notified(event)
        await recount([self])
