"""E-mail, sent by a worker so that a slow mail server holds up no page."""

from collections.abc import Iterable
from smtplib import SMTPException

from celery import shared_task
from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.utils.text import Truncator


def send_email(address: str, text: str, url: str = "") -> None:
    """`url` is a path on this site. The e-mail goes after the commit, and cannot fail the caller."""
    subject = settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + Truncator(" ".join(text.split())).chars(70)
    body = f"{text}\n\n{settings.SITE_URL}{url}" if url else text
    transaction.on_commit(lambda: deliver.delay(address, subject, body), robust=True)


def send_emails(letters: Iterable[tuple[str, str, str]]) -> None:
    """Each is what `send_email` takes."""
    for letter in letters:
        send_email(*letter)


@shared_task(autoretry_for=(SMTPException, OSError), retry_backoff=30, max_retries=4)
def deliver(address: str, subject: str, body: str) -> None:
    send_mail(subject, body, None, [address])
