"""Fragments within fragments, so that a new score sends one game and not its whole bracket.

Every name and number in them is a blank. The fragment caches then hold a few shapes, however large the event.
"""

from collections.abc import Iterator
from dataclasses import KW_ONLY, replace
from typing import ClassVar

from games.live.fragments import Fragment, fragment

PART = ("id", "inside")  # the blanks that every part has


@fragment("tournaments/live/part.html", blanks=PART)
class Part(Fragment):
    """`id` is its element's. A plain one only holds others."""

    is_sent_whole: ClassVar[bool] = False

    id: str
    _: KW_ONLY
    inside: tuple["Part", ...] = ()


@fragment("tournaments/live/section.html", blanks=(*PART, "title"))
class Section(Part):
    title: str
    layout: str = ""  # of what is inside: "ties", "tree", "entries" or "podium"


def changed(old: Part | None, new: Part) -> Iterator[Part]:
    """The smallest parts that turn a page with `old` into one with `new`."""
    if old == new:
        return
    if old and not new.is_sent_whole and _ids(old) == _ids(new) and replace(old, inside=new.inside) == new:
        for before, after in zip(old.inside, new.inside, strict=True):
            yield from changed(before, after)
    else:
        yield new


def _ids(part: Part) -> list[str]:
    return [inner.id for inner in part.inside]
