"""E-mail waits in django-post-office's tables until a worker has handed it to the mail server.

The library's own sender would retry a permanent refusal, keep what it has sent, and lock only one machine.
"""

import logging
from collections.abc import Iterable, Sequence
from datetime import timedelta
from functools import partial
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPSenderRefused
from time import monotonic

from django.core.cache import cache
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from post_office.mail import create
from post_office.models import STATUS, Email, Log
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


class OutboxBackend(BaseEmailBackend):
    """For plain text. The library's backend takes a query for each e-mail, and a bad address would fail its cause."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        now = timezone.now()
        stored = Email.objects.bulk_create(
            create(
                *(message.from_email, message.to, message.cc, message.bcc, message.subject, message.body),
                headers=message.extra_headers,
                scheduled_time=now,
                expires_at=now + TRIED_FOR,
                commit=False,
            )
            for message in email_messages
        )
        if stored:
            transaction.on_commit(hurry)
        return len(stored)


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
        Email.objects.filter(to__iexact=address).delete()


def forget_old_failures() -> None:
    Email.objects.filter(status=STATUS.failed, expires_at__lt=timezone.now() + TRIED_FOR - FAILURES_KEPT).delete()


def _due() -> QuerySet[Email]:
    return waiting().filter(scheduled_time__lte=timezone.now()).order_by("scheduled_time", "pk")


def _claim(email: Email) -> bool:
    """No transaction is open while the server is spoken to: on SQLite it would stop every game."""
    unchanged = Email.objects.filter(pk=email.pk, scheduled_time=email.scheduled_time)
    return bool(unchanged.update(scheduled_time=timezone.now() + timedelta(seconds=_CLAIM_SECONDS)))


def _send(email: Email, server: BaseEmailBackend) -> bool:
    """False if the server had better be left alone for now."""
    message = email.email_message()
    del message.extra_headers["Expires"]  # it is only the trying that ends then
    try:
        server.open()
        server.send_messages([message])
    except (OSError, ValueError) as error:  # smtplib's errors are among the first, and a bad address among the second
        _note_failure(email, error)
        return _is_permanent(error)
    email.delete()
    return True


@transaction.atomic
def _note_failure(email: Email, error: Exception) -> None:
    now, row = timezone.now(), Email.objects.filter(pk=email.pk)
    tries = (email.number_of_retries or 0) + 1
    if _is_permanent(error) or now >= email.expires_at:
        logger.warning("E-mail %d was given up on: %s", email.pk, error)
        is_there = row.update(status=STATUS.failed, number_of_retries=tries, scheduled_time=None, message="")
    else:
        if cache.add("mail-trouble-logged", True, _LATEST.total_seconds()):
            logger.warning("E-mail is waiting for the mail server: %s", error)
        pause = min(_SOONEST * 2 ** min(tries - 1, 10), _LATEST)
        is_there = row.update(status=STATUS.requeued, number_of_retries=tries, scheduled_time=now + pause)
    if is_there:  # its reader may have deleted their account meanwhile
        reason = {"status": STATUS.failed, "exception_type": type(error).__name__, "message": str(error)}
        Log.objects.update_or_create(email=email, defaults=reason)


def _is_permanent(error: Exception) -> bool:
    """Trouble with connecting or logging in never is: the host can put it right, and the e-mail will still go."""
    match error:
        case SMTPRecipientsRefused():
            codes = [code for code, _text in error.recipients.values()]
        case SMTPSenderRefused() | SMTPDataError():
            codes = [error.smtp_code]
        case _:
            return not isinstance(error, OSError)
    return all(code >= 500 and code != _LOG_IN_FIRST for code in codes)
