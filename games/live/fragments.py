"""Pieces of a page that are plain values, so that they can be compared and their HTML cached."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from html import escape
from typing import Any, ClassVar

from django.template.loader import get_template
from django.utils import translation
from django.utils.safestring import SafeString

_MARK = "\0"

# A site has one language, so a phrase need be looked up only once. Import it as `_` where every move passes.
gettext = cache(translation.gettext)


@dataclass(frozen=True)
class Fragment:
    """Subclass as a frozen dataclass. The template sees the fragment as `it`, and nothing else.

    Equal fragments have equal HTML. That is what lets a socket send only those that changed, and lets one rendering
    serve every page that shows the same thing.

    `blanks` names fields that the template only prints, with no filter or test: names, numbers, other fragments or
    tuples of them. They are filled in after rendering, so fragments that differ only there share one rendering too.
    """

    template: ClassVar[str]
    blanks: ClassVar[tuple[str, ...]] = ()

    def __str__(self) -> SafeString:
        if not self.blanks:
            return self._html
        values = vars(self)
        shape = tuple([item for item in values.items() if item[0] not in self.blanks])
        parts = list(_form(type(self), shape))  # type: ignore[arg-type]
        parts[1::2] = [_filled(values[name]) for name in parts[1::2]]
        return SafeString("".join(parts))

    @cached_property
    def _html(self) -> SafeString:
        return _render_once(self)


def _filled(value: object) -> str:
    if isinstance(value, tuple):
        return "".join(map(_filled, value))
    return str(value) if isinstance(value, Fragment) else escape(str(value))


@lru_cache(maxsize=4096)
def _form(kind: type[Fragment], shape: tuple[tuple[str, Any], ...]) -> tuple[str, ...]:
    """The HTML between the blanks, and between each two pieces a blank's name."""
    marks = {name: f"{_MARK}{name}{_MARK}" for name in kind.blanks}
    return tuple(_render(kind(**dict(shape), **marks)).split(_MARK))


def _render(fragment: Fragment) -> SafeString:
    lines = get_template(fragment.template).render({"it": fragment}).split("\n")
    return SafeString(" ".join(filter(None, map(str.strip, lines))))


_render_once = lru_cache(maxsize=2048)(_render)


@dataclass(frozen=True)
class Notice(Fragment):
    """Tells one person why something that they tried was refused."""

    template = "live/notice.html"
    text: str = ""
    serial: int = 0  # makes a repeated notice a new element, which shows and is read out again
