from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.management.commands import sendtestemail
from post_office.settings import get_backend


class Command(sendtestemail.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        settings.EMAIL_BACKEND = get_backend()  # not the outbox: the point is to hear the server's answer
        try:
            super().handle(*args, **options)
        except OSError as error:
            raise CommandError(f"The mail server in EMAIL_URL did not take it: {error}") from error
