"""The mail server, which is logged in to and sent nothing, and the outbox."""

import ssl
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from email.utils import parseaddr
from smtplib import SMTPAuthenticationError, SMTPNotSupportedError

from django.conf import settings
from django.core.mail import get_connection
from django.core.mail.backends.smtp import EmailBackend
from django.db import Error as DatabaseFault
from django.utils import timezone
from post_office.settings import get_backend

from games.players import outbox
from spadesite.doctor.commands import manage, settings_file
from spadesite.doctor.findings import ENCODE_IT, PATIENCE, Finding, Verdict, counted, quoted
from spadesite.doctor.storage import connect, has_no_database

_STUCK_AFTER = timedelta(minutes=15)


def check_mail_server() -> Iterator[Finding]:
    server = get_connection(get_backend(), timeout=PATIENCE)
    then = f"Then restart the site, and run: {manage('sendtestemail you@example.org')}"
    if not (isinstance(server, EmailBackend) and server.host):
        verdict = Verdict.FAULT if settings.SITE_URL.startswith("https://") else Verdict.WARNING
        remedy = f"Set EMAIL_URL=smtp+tls://user:password@host:587 in {settings_file()}.\n{then}"
        yield Finding(
            verdict, "mail", "No mail server is set, so nobody can reset a password or get a login code.", remedy
        )
        return
    where = quoted(f"{server.host}:{server.port}")
    try:
        server.open()
    except (OSError, ValueError) as error:
        remedy = f"{_what_to_change(error)}\nThat is EMAIL_URL in {settings_file()}. {then}"
        # An answer to a log-in can repeat it, in an encoding that `quoted` would not know.
        why = f"it refused the log-in ({error.smtp_code})" if isinstance(error, SMTPAuthenticationError) else error
        yield Finding(Verdict.FAULT, "mail", f"{where} cannot be used: {quoted(why)}.", remedy)
    else:
        did = "accepts the site's log-in" if server.username and server.password else "answers, with no log-in tried"
        yield Finding(Verdict.OK, "mail", f"{where} {did}. Nothing was sent.")
    finally:
        with suppress(OSError):
            server.close()
    if parseaddr(settings.DEFAULT_FROM_EMAIL)[1].endswith("@localhost"):
        text = f"It is sent from {settings.DEFAULT_FROM_EMAIL}, which most mailboxes refuse."
        yield Finding(Verdict.WARNING, "mail", text, f"Set DEFAULT_FROM_EMAIL in {settings_file()}.\n{then}")


def _what_to_change(error: Exception) -> str:
    match error:
        case SMTPAuthenticationError() | UnicodeError():
            return f"Correct the user and password. {ENCODE_IT}"
        case ssl.SSLCertVerificationError():
            return "Give the host name that is on the mail server's certificate."
        case SMTPNotSupportedError() | ssl.SSLError():
            return "Begin with smtp+tls:// for port 587, or smtp+ssl:// for port 465."
    return "Check the host and port (smtp+tls:// for 587, smtp+ssl:// for 465), and that no firewall blocks that port."


def check_outbox() -> Iterator[Finding]:
    if has_no_database():
        return
    with suppress(DatabaseFault):  # which the database's own check tells of
        connect()
        if stuck := outbox.waiting().filter(created__lt=timezone.now() - _STUCK_AFTER).count():
            text = f"The outbox has held {counted(stuck, 'e-mail')} for over {_STUCK_AFTER.seconds // 60} minutes."
            remedy = "Read the mail server's answers, and have them tried again, at /admin/post_office/email/"
            yield Finding(Verdict.WARNING, "mail", text, remedy)
