"""The language of the reader's messages: English, unless the caller lends a translator."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_translator: ContextVar[Callable[[str], str]] = ContextVar("translator", default=str)


def gettext(message: str) -> str:
    return _translator.get()(message)


@contextmanager
def translated_by(translator: Callable[[str], str]) -> Iterator[None]:
    token = _translator.set(translator)
    try:
        yield
    finally:
        _translator.reset(token)
