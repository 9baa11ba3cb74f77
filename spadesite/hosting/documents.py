"""The text of the about, terms and privacy pages: Markdown, with blanks that the site fills in as it is shown."""

import re
from math import ceil
from urllib.parse import quote

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.html import conditional_escape, escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _, ngettext
from limits import parse
from markdown_it import MarkdownIt

from games.players.accounts.erasure import GUEST_LIFE
from games.players.outbox import FAILURES_KEPT, TRIED_FOR
from games.replays.uploads import KEPT_FOR
from games.venue.branding import site_name
from games.venue.current import venue
from leagues.ranked.activity import WAITS_KEPT

BLANK = re.compile(r"\{(\w+)\}")
_LINK = re.compile(r"<a ([^>]*)>(.*?)</a>", re.DOTALL)
_DAY = 24 * 3600
# The page's policy would block a picture from another host, and a table's inline styles.
_markdown = MarkdownIt("commonmark", {"html": False}).disable("image")


def default_text(topic: str) -> str:
    context = {"google": getattr(settings, "GOOGLE_SIGN_IN", False)}
    return render_to_string(f"venue/defaults/{topic}.txt", context).strip()


def blanks() -> dict[str, str]:
    """The periods are those that the code goes by, so they stay true in an edited page too."""
    contact = venue().contact
    by_address = [rate for name, rate in settings.RATE_LIMITS.items() if name.endswith("-address") and "/" in rate]
    minutes = ceil(max(parse(rate).get_expiry() for rate in by_address) / 60)
    return {
        "site": site_name(),
        "contact": format_html('<a href="mailto:{0}">{0}</a>', contact) if contact else _("whoever runs this site"),
        "guests_kept": _days(GUEST_LIFE.days),
        "session_lasts": _days(ceil(settings.SESSION_COOKIE_AGE / _DAY)),
        "csrf_cookie_lasts": _days(ceil(settings.CSRF_COOKIE_AGE / _DAY)),
        "mail_tried": _days(TRIED_FOR.days),
        "failed_mail_kept": _days(FAILURES_KEPT.days),
        "uploads_kept": _days(KEPT_FOR.days),
        "waits_kept": _days(WAITS_KEPT.days),
        "addresses_kept": ngettext("%d minute", "%d minutes", minutes) % minutes,
    }


def as_html(text: str) -> SafeString:
    """The blanks are filled in last, so that a name is never read as Markdown."""
    values = {name: conditional_escape(value) for name, value in blanks().items()}

    def fill(blank: re.Match[str]) -> str:
        return values.get(blank[1], blank[0])

    html = _LINK.sub(_with_bare_contact, _markdown.render(text))
    pieces = re.split(r"(<[^>]*>)", html)  # the odd ones are tags, which are left alone
    return SafeString("".join(piece if at % 2 else BLANK.sub(fill, piece) for at, piece in enumerate(pieces)))


def _with_bare_contact(link: re.Match[str]) -> str:
    """`{contact}` is a link already, so within the host's own link it has to be the address alone."""
    address, words = link.groups()
    if not (contact := venue().contact):
        return words if "%7Bcontact%7D" in address else link[0]
    address = address.replace("mailto:%7Bcontact%7D", "%7Bcontact%7D")
    address = address.replace("%7Bcontact%7D", f"mailto:{quote(contact, '@')}")
    return f"<a {address}>{words.replace('{contact}', escape(contact))}</a>"


def _days(count: int) -> str:
    return ngettext("%d day", "%d days", count) % count
