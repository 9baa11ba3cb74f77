"""What the site has to tell a player, kept until they come to read it."""

import logging
from collections.abc import Iterable
from functools import partial

from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.utils.text import Truncator

from games.players.models import Notice, Player

logger = logging.getLogger(__name__)


def notify(player: Player, text: str, url: str = "", email: bool = False) -> None:
    """`url` is a path on this site. The e-mail goes after the commit, and cannot fail the caller."""
    if player.deleted_at:
        return
    notice = Notice.objects.create(player=player, text=str(text), url=url)
    if email and player.email:
        transaction.on_commit(partial(_send, player.email, notice))


def unread_count(player: Player) -> int:
    return player.notices.filter(is_read=False).count()


def mark_read(notices: Iterable[Notice]) -> None:
    """The objects passed in stay as they were, so the page can still show which are new."""
    Notice.objects.filter(pk__in=[notice.pk for notice in notices if not notice.is_read]).update(is_read=True)


def _send(address: str, notice: Notice) -> None:
    subject = settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + Truncator(" ".join(notice.text.split())).chars(70)
    site_url = getattr(settings, "SITE_URL", "")
    link = f"\n\n{site_url}{notice.url}" if site_url and notice.url else ""
    try:
        send_mail(subject, notice.text + link, None, [address])
    except Exception as error:
        logger.warning("Notice %s was not e-mailed: %s", notice.pk, error)
