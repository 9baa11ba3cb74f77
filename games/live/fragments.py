"""Pieces of a page that are plain values, so that they can be compared and their HTML cached."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, fields
from functools import cache, cached_property, lru_cache
from html import escape
from operator import attrgetter
from typing import Any, ClassVar, TypeVar, dataclass_transform

from django.template.loader import get_template
from django.utils import translation
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.live.words import reader

Kind = TypeVar("Kind", bound="Fragment")
Getter = Callable[[Any], tuple[Any, ...]]

_MARK = "\0"
_pinned = ContextVar("language", default="")


def active_language() -> str:
    """A key for whatever keeps translated text. It tells those who say "tricks" from those who say "books"."""
    language, whom = _pinned.get() or get_language(), reader.get()
    return f"{language}-x-tricks" if whom and whom.says_tricks else language


def pin_language() -> None:
    """For the rest of a task that never changes language. Asking Django each time is slow."""
    _pinned.set(get_language())


def gettext(message: str) -> str:
    """Django's, remembered. Import it as `_` where every move passes."""
    return _translated(message, active_language())


@cache
def _translated(message: str, language: str) -> str:
    return translation.gettext(message)


@dataclass(frozen=True)
class Fragment:
    """Equal fragments have equal HTML. Subclass it with `@fragment`.

    That is what lets a socket send only those that changed, and lets one rendering serve every page that shows the
    same thing.
    """

    template: ClassVar[str]
    blanks: ClassVar[tuple[str, ...]] = ()

    def __str__(self) -> SafeString:
        return self.html(active_language())

    def html(self, language: str) -> SafeString:
        """`language` is the active one. It keys the caches."""
        if self.blanks:
            kind: type = type(self)
            form, blanks_of = _form(kind, _shape(kind)[1](self), language)
            return SafeString(form % tuple([_filled(value, language) for value in blanks_of(self)]))
        if language not in self._rendered:
            self._rendered[language] = _render_once(self, language)
        return self._rendered[language]

    @cached_property
    def _rendered(self) -> dict[str, SafeString]:
        return {}


@dataclass_transform(frozen_default=True)
def fragment(template: str, blanks: tuple[str, ...] = ()) -> Callable[[type[Kind]], type[Kind]]:
    """Makes a frozen dataclass. The template sees the fragment as `it`, and nothing else.

    `blanks` names fields that the template only prints, with no filter or test. They are filled in after rendering, so
    fragments that differ only there share one rendering too. docs/performance.md gives what that saves.
    """

    def declare(kind: type[Kind]) -> type[Kind]:
        kind.template, kind.blanks = template, blanks
        return dataclass(frozen=True)(kind)

    return declare


def _filled(value: object, language: str) -> str:
    if type(value) is str:
        return escape(value)
    if type(value) is tuple:
        return "".join([_filled(item, language) for item in value])
    return value.html(language) if isinstance(value, Fragment) else escape(str(value))


def _getter(names: Sequence[str]) -> Getter:
    """Like `attrgetter`, but it gives a tuple however few the names are."""
    if len(names) > 1:
        return attrgetter(*names)
    return (lambda it: (getattr(it, names[0]),)) if names else lambda it: ()


@cache
def _shape(kind: Any) -> tuple[list[str], Getter]:
    """The fields that are not blanks, and what gets their values."""
    names = [field.name for field in fields(kind) if field.name not in kind.blanks]
    return names, _getter(names)


@lru_cache(maxsize=4096)
def _form(kind: Any, shape: tuple[Any, ...], language: str) -> tuple[str, Getter]:
    """The HTML with a %s for each blank, and what gets their values in that order."""
    marks = {name: f"{_MARK}{name}{_MARK}" for name in kind.blanks}
    parts = _render(kind(**dict(zip(_shape(kind)[0], shape, strict=True)), **marks)).split(_MARK)
    return "%s".join(part.replace("%", "%%") for part in parts[::2]), _getter(parts[1::2])


def _render(it: Fragment) -> SafeString:
    lines = get_template(it.template).render({"it": it}).split("\n")
    return SafeString(" ".join(filter(None, map(str.strip, lines))))


@lru_cache(maxsize=2048)
def _render_once(it: Fragment, language: str) -> SafeString:
    return _render(it)


@fragment("live/notice.html")
class Notice(Fragment):
    """Tells one person why something that they tried was refused."""

    text: str = ""
    serial: int = 0  # makes a repeated notice a new element, which shows and is read out again
