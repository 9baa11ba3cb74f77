"""E-mail waits in django-post-office's tables until a worker has handed it to the mail server.

The library's own sender would retry a permanent refusal, keep what it has sent, and lock only one machine.
"""

import logging
from collections.abc import Iterable, Sequence
from datetime import timedelta
from functools import partial
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPSenderRefused
from time import monotonic
from urllib.parse import unquote

from django.core.cache import cache
from django.core.mail import EmailMessage, EmailMultiAlternatives, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from post_office.mail import create
from post_office.models import PRIORITY, STATUS, Email, Log
from post_office.settings import get_backend

from games.live.broker import send_if_possible

logger = logging.getLogger(__name__)

TRIED_FOR = timedelta(days=1)
FAILURES_KEPT = timedelta(days=7)
_SOONEST, _LATEST = timedelta(seconds=10), timedelta(minutes=10)  # between one try and the next
_CLAIM_SECONDS = 60  # longer than a slow server can take over one e-mail. After a crash, the rest wait this long
_SPELL_SECONDS = 2
_SENDING = "sending-mail"
_LOG_IN_FIRST = 530  # a 5xx, but about the site's settings and not about the e-mail

hurry = partial(send_if_possible, "games.players.tasks.send_waiting_mail", (), None)


def urgent(message: EmailMessage, lasts: timedelta) -> EmailMessage:
    """Someone is waiting for it, and it is soon of no use: it goes before all others, and is not tried for long."""
    vars(message)["lasts"] = lasts
    return message


class OutboxBackend(BaseEmailBackend):
    """The library's backend takes a query for each e-mail, and a bad address would fail its cause."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        priority = PRIORITY.high if len(email_messages) == 1 else PRIORITY.medium  # a reset must not wait for a league
        stored = Email.objects.bulk_create(_as_row(message, priority) for message in email_messages)
        if stored:
            transaction.on_commit(hurry)
        return len(stored)


def _as_row(message: EmailMessage, priority: int) -> Email:
    if message.attachments:
        raise ValueError("The outbox takes no attachments.")
    now, html = timezone.now(), [text for text, kind in getattr(message, "alternatives", ()) if kind == "text/html"]
    recipients = ([_escape(address) for address in field] for field in (message.to, message.cc, message.bcc))
    lasts = getattr(message, "lasts", None)
    row: Email = create(
        *(message.from_email, *recipients, message.subject, message.body, "".join(html)),
        headers=({"Reply-To": ", ".join(message.reply_to)} if message.reply_to else {}) | message.extra_headers,
        scheduled_time=now,
        expires_at=now + (lasts or TRIED_FOR),
        priority=priority,
        commit=False,
    )
    if lasts:
        row.priority = PRIORITY.now  # `create` would take that to mean that it is not to be queued
    return row


def _as_message(email: Email) -> EmailMessage:
    """The library's own says that the e-mail expires, where only the trying does, in a format that Windows lacks."""
    to, cc, bcc = ([unquote(address) for address in field] for field in (email.to, email.cc, email.bcc))
    headers = {"Message-ID": email.message_id, **email.headers}
    message = EmailMultiAlternatives(email.subject, email.message, email.from_email, to, bcc, cc=cc, headers=headers)
    if email.html_message:
        message.attach_alternative(email.html_message, "text/html")
    return message


def _escape(address: str) -> str:
    """The library splits its columns at commas, and a quoted address can hold one."""
    return address.replace("%", "%25").replace(",", "%2C")


def waiting() -> QuerySet[Email]:
    return Email.objects.exclude(status=STATUS.failed)  # type: ignore[no-any-return]


def send_a_spell() -> bool:
    """True if there may be more to send. One worker sends at a time, so a silent server holds up only that one."""
    if not _due().exists() or not cache.add(_SENDING, True, _CLAIM_SECONDS):
        return False
    server, until = get_connection(get_backend()), monotonic() + _SPELL_SECONDS
    try:
        while monotonic() < until:
            if not ((email := _due().first()) and _claim(email) and _send(email, server)):
                return False
        return True
    finally:
        cache.delete(_SENDING)
        server.fail_silently = True  # a goodbye that goes unanswered is no matter
        server.close()


def try_again_now(emails: QuerySet[Email]) -> int:
    transaction.on_commit(hurry)
    return (emails & waiting()).update(scheduled_time=timezone.now())


def forget_mail_to(addresses: Iterable[str]) -> None:
    for address in addresses:
        Email.objects.filter(to__iexact=_escape(address)).delete()


def forget_old_failures() -> None:
    Email.objects.filter(status=STATUS.failed, expires_at__lt=timezone.now() + TRIED_FOR - FAILURES_KEPT).delete()


def _due() -> QuerySet[Email]:
    return waiting().filter(scheduled_time__lte=timezone.now()).order_by("-priority", "scheduled_time", "pk")


def _claim(email: Email) -> bool:
    """No transaction is open while the server is spoken to: on SQLite it would stop every game."""
    unchanged = Email.objects.filter(pk=email.pk, scheduled_time=email.scheduled_time)
    return bool(unchanged.update(scheduled_time=timezone.now() + timedelta(seconds=_CLAIM_SECONDS)))


def _send(email: Email, server: BaseEmailBackend) -> bool:
    """False if the server had better be left alone for now."""
    try:
        server.open()
    except (OSError, ValueError) as error:  # never permanent: the host can put it right, and the e-mail will still go
        _note_failure(email, error, is_permanent=False)
        return False
    try:
        server.send_messages([_as_message(email)])
    except (SMTPRecipientsRefused, SMTPSenderRefused, SMTPDataError, ValueError) as error:  # the last: a bad address
        _note_failure(email, error, _is_permanent(error))
    except OSError as error:
        _note_failure(email, error, is_permanent=False)
        return False
    else:
        email.delete()
    return True


@transaction.atomic
def _note_failure(email: Email, error: Exception, is_permanent: bool) -> None:
    now, tries = timezone.now(), (email.number_of_retries or 0) + 1
    if is_permanent or now >= email.expires_at:
        logger.warning("E-mail %d was given up on: %s", email.pk, error)
        columns = {"status": STATUS.failed, "scheduled_time": None, "message": "", "html_message": ""}
    else:
        if cache.add("mail-trouble-logged", True, _LATEST.total_seconds()):
            logger.warning("E-mail is waiting for the mail server: %s", error)
        pause = min(_SOONEST * 2 ** min(tries - 1, 10), _LATEST)
        columns = {"status": STATUS.requeued, "scheduled_time": now + pause, "priority": PRIORITY.low}
    # Its reader may have deleted their account meanwhile.
    if Email.objects.filter(pk=email.pk).update(number_of_retries=tries, **columns):
        reason = {"status": STATUS.failed, "exception_type": type(error).__name__, "message": str(error)}
        Log.objects.update_or_create(email=email, defaults=reason)


def _is_permanent(refusal: Exception) -> bool:
    match refusal:
        case SMTPRecipientsRefused():
            codes = [code for code, _text in refusal.recipients.values()]
        case SMTPSenderRefused() | SMTPDataError():
            codes = [refusal.smtp_code]
        case _:
            return True
    return all(code >= 500 and code != _LOG_IN_FIRST for code in codes)
