"""What the site has to tell a player, kept until they come to read it."""

from collections.abc import Iterable
from functools import partial

from django.db import transaction

from games.live.broadcast import broadcast
from games.players.mail import send_emails
from games.players.mentions import both_forms
from games.players.models import Notice, Player


def notify(player: Player, text: str, url: str = "", email: bool = False) -> None:
    """`url` is a path on this site. Name other people in the text by their `marked` form."""
    notify_all(notices_to([player], str(text), url), email)


def notices_to(players: Iterable[Player | None], text: str, url: str) -> list[Notice]:
    """The same to each, once, for `notify_all`."""
    columns = both_forms(text)
    return [Notice(player=player, url=url, **columns) for player in dict.fromkeys(filter(None, players))]


def notify_all(notices: Iterable[Notice], email: bool = False, summons: bool = False) -> None:
    """Save and send any number of new notices, in the queries that one takes. A page follows a summons by itself."""
    saved = Notice.objects.bulk_create(notice for notice in notices if not notice.player.deleted_at)
    for notice in saved:
        push = {"type": "player.notified", "id": notice.pk, "text": notice.text, "url": notice.url, "summons": summons}
        transaction.on_commit(partial(broadcast, player_group(notice.player_id), push))
    if email:
        send_emails([(notice.player.email, notice.text, notice.url) for notice in saved if notice.player.email])


def unread_count(player: Player) -> int:
    return player.notices.filter(is_read=False).count()


def mark_read(notices: Iterable[Notice]) -> None:
    """The objects passed in stay as they were, so the page can still show which are new."""
    Notice.objects.filter(pk__in=[notice.pk for notice in notices if not notice.is_read]).update(is_read=True)


def player_group(player_id: int) -> str:
    return f"player.{player_id}"
