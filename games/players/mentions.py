"""Whom a stored sentence names, so that a deleted account's name can be taken out of it, and no other word.

A sentence is built with each name marked. It is shown without the marks, and a marked copy is kept beside it.
"""

import re
from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

_MARK = re.compile("\ufff9([^\ufff9\ufffa]*)\ufffa([\\w ]*)\ufffb")  # Unicode's characters for annotating text
_NO_MARKS = dict.fromkeys([0xFFF9, 0xFFFA, 0xFFFB])


def mark(name: str, *keys: str) -> str:
    """`keys` say who it is. Each is one word."""
    name = name.translate(_NO_MARKS)
    return f"\ufff9{name}\ufffa {' '.join(keys)} \ufffb"


def marks(values: Mapping[str, object]) -> dict[str, object]:
    """For a sentence's `%`. A value that can name a person has a `marked` form."""
    return {name: getattr(value, "marked", value) for name, value in values.items()}


def unmarked(text: str) -> str:
    return _MARK.sub(r"\1", text)


def both_forms(text: str) -> dict[str, str]:
    """The columns of a row that stores it."""
    return {"text": (plain := unmarked(text)), "marked_text": "" if plain == text else text}


def mentions_in(text: str) -> list[tuple[str, set[str]]]:
    return [(name, set(keys.split())) for name, keys in _MARK.findall(text)]


def naming(rows: QuerySet[Any], keys: Collection[str]) -> QuerySet[Any]:
    return rows.filter(Q(Q(pk__in=[]), *(Q(marked_text__contains=f" {key} ") for key in keys), _connector=Q.OR))


def forget_in(rows: QuerySet[Any], keys: Collection[str]) -> None:
    rewritten = [
        rows.model(pk=pk, **both_forms(_without(text, keys)))
        for pk, text in naming(rows, keys).values_list("pk", "marked_text")
    ]
    rows.bulk_update(rewritten, ["text", "marked_text"], batch_size=500)


def _without(text: str, keys: Collection[str]) -> str:
    return _MARK.sub(lambda it: it[0] if set(it[2].split()).isdisjoint(keys) else _("Deleted player"), text)
