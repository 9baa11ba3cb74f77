"""Links that are meant for someone else's phone, as in a QR code."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def link_for_others(request: HttpRequest, path: str) -> str:
    """Whoever runs the site on their laptop opens it as 127.0.0.1, which on a phone would be the phone."""
    link = request.build_absolute_uri(path)
    return settings.SITE_URL + path if is_local(link) and not is_local(settings.SITE_URL) else link


def is_local(link: str) -> bool:
    """Whether it works on this machine only."""
    return urlsplit(link).hostname in _THIS_MACHINE
