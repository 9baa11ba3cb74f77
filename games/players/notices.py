"""What the site has to tell a player, kept until they come to read it."""

from collections.abc import Iterable
from functools import partial

from django.db import transaction

from games.live.broadcast import broadcast
from games.players.mail import send_email
from games.players.models import Notice, Player


def notify(player: Player, text: str, url: str = "", email: bool = False) -> None:
    """`url` is a path on this site."""
    if player.deleted_at:
        return
    notice = Notice.objects.create(player=player, text=str(text), url=url)
    push = {"type": "player.notified", "id": notice.pk, "text": notice.text, "url": url}
    transaction.on_commit(partial(broadcast, player_group(player.pk), push))
    if email and player.email:
        send_email(player.email, notice.text, url)


def unread_count(player: Player) -> int:
    return player.notices.filter(is_read=False).count()


def mark_read(notices: Iterable[Notice]) -> None:
    """The objects passed in stay as they were, so the page can still show which are new."""
    Notice.objects.filter(pk__in=[notice.pk for notice in notices if not notice.is_read]).update(is_read=True)


def player_group(player_id: int) -> str:
    return f"player.{player_id}"
