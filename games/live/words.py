"""Books or tricks. The site's text is written with "book", and gettext gives "trick" to a reader who prefers it.

It rewrites a message before any value is filled in, so nothing that a person typed is touched. The language stays as it
is, and so do dates and numbers.
"""

import re
from collections.abc import Callable
from contextvars import ContextVar
from functools import cached_property, lru_cache
from gettext import NullTranslations
from typing import ParamSpec, TypeVar
from weakref import WeakSet

from django.conf import settings
from django.utils.translation import trans_real

P = ParamSpec("P")
T = TypeVar("T")

# Each first steps over what is not prose: a message's placeholders and tags, or the input that the engine quotes.
_BOOK = re.compile(r"%\(\w+\)|\{\w+\}|<[^>]*>|\b([Bb]ook)(?=s?\b)")
_TRICK = re.compile(r"""(?<!\w)(?:'[^']*'?|"[^"]*"?)|\b([Tt]rick)(?=s?\b)""")
_OTHER_WORD = {"book": "trick", "Book": "Trick", "trick": "book", "Trick": "Book"}


def is_english() -> bool:
    return settings.LANGUAGE_CODE.lower().split("-")[0] == "en"


class Reader:
    """Whoever a page is for. They are asked only once it matters, as finding them can take a query."""

    def __init__(self, prefers_tricks: Callable[[], bool]) -> None:
        self._prefers_tricks = prefers_tricks
        _join_gettext()

    @cached_property
    def says_tricks(self) -> bool:
        return is_english() and self._prefers_tricks()


# None in the API and in workers. Text that is stored, or is for someone else, should be made with no reader.
reader: ContextVar[Reader | None] = ContextVar("reader", default=None)


def for_reader(whom: Reader | None, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    before = reader.set(whom)
    try:
        return work(*args, **kwargs)
    finally:
        reader.reset(before)


def in_readers_words(message: str) -> str:
    """For a message of the engine's, which says "trick". With no reader, as in the API, it stays as it is."""
    whom = reader.get()
    return _swapped(_TRICK, message) if whom and is_english() and not whom.says_tricks else message


@lru_cache(maxsize=4096)
def _swapped(word: re.Pattern[str], message: str) -> str:
    return word.sub(lambda found: _OTHER_WORD[found[1]] if found[1] else found[0], message)


class _Tricks(NullTranslations):
    """Gettext falls back on this for a message that has no translation, which in English is all of the site's own."""

    def gettext(self, message: str) -> str:
        whom = reader.get()
        if whom is None or (swapped := _swapped(_BOOK, message)) == message or not whom.says_tricks:
            return message
        return swapped.rpartition(trans_real.CONTEXT_SEPARATOR)[2]  # or pgettext would take it for a miss

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self.gettext(msgid1 if n == 1 else msgid2)


_joined: WeakSet[NullTranslations] = WeakSet()


def _join_gettext() -> None:
    """Once for each catalog: Django builds a new one when a translation file changes."""
    catalog = trans_real.translation(settings.LANGUAGE_CODE)
    if catalog not in _joined:
        _joined.add(catalog)
        catalog.add_fallback(_Tricks())
