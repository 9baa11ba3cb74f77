"""Pieces of a page that are plain values, so that they can be compared and their HTML cached."""

from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from django.template.loader import get_template
from django.utils.safestring import SafeString


@dataclass(frozen=True)
class Fragment:
    """Subclass as a frozen dataclass. The template sees the fragment as `it`, and nothing else.

    Equal fragments have equal HTML. That is what lets a socket send only those that changed, and lets one rendering
    serve every page that shows the same thing.
    """

    template: ClassVar[str]

    def __str__(self) -> SafeString:
        return _render(self)


@lru_cache(maxsize=16384)
def _render(fragment: Fragment) -> SafeString:
    lines = get_template(fragment.template).render({"it": fragment}).split("\n")
    return SafeString(" ".join(filter(None, map(str.strip, lines))))


@dataclass(frozen=True)
class Notice(Fragment):
    """Tells one person why something that they tried was refused."""

    template = "live/notice.html"
    text: str = ""
    serial: int = 0  # makes a repeated notice a new element, which shows and is read out again
