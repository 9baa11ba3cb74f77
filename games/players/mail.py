"""The site's own e-mail. Like allauth's, it goes into the outbox."""

from collections.abc import Iterable

from celery import shared_task
from django.conf import settings
from django.core.mail import send_mail, send_mass_mail
from django.utils.text import Truncator


def send_email(address: str, text: str, url: str = "") -> None:
    """`url` is a path on this site. Call it in the transaction that is the e-mail's cause."""
    send_emails([(address, text, url)])


def send_emails(letters: Iterable[tuple[str, str, str]]) -> None:
    """Each is what `send_email` takes. They are stored together."""
    send_mass_mail((_subject(text), _body(text, url), None, [address]) for address, text, url in letters)


@shared_task
def deliver(address: str, subject: str, body: str) -> None:
    """Release 0.1 kept its e-mail in the broker, as these tasks."""
    send_mail(subject, body, None, [address])


def _subject(text: str) -> str:
    return settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + Truncator(" ".join(text.split())).chars(70)


def _body(text: str, url: str) -> str:
    return f"{text}\n\n{settings.SITE_URL}{url}" if url else text
