"""The language of the reader's messages: English, until a program sets `translate`, as the site does."""

from collections.abc import Callable

translate: Callable[[str], str] = str


def gettext(message: str) -> str:
    return translate(message)
