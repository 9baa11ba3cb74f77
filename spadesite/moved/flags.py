"""A table's kind, for callers that still give it as the flags that its terms replaced."""

import warnings
from collections.abc import Mapping
from functools import wraps
from typing import Any

from games.tables import terms

# The last that is set wins.
_TERMS = {
    "event_tag": terms.OPEN_PLAY,
    "event_url": terms.OPEN_PLAY,
    "resumable": terms.FIXTURE,
    "rated": terms.RANKED,
    "duplicate": terms.DUPLICATE,
    "practice": terms.PRACTICE,
    "guided": terms.LESSON,
}
FLAGS = frozenset({"rated", "arranged", "resumable", "duplicate", "guided"})
_STATE_ORDER = """id game seats clock rated arranged resumable duplicate guided commitment event_tag event_label
event_url version turn status host_id started_at ended_at reason winner shufflers resigning rematch_id spectators
handovers due_at"""
_VIEW_ORDER = """id status turn seats names game rules seat side to_act is_host host_name reason winner rematch_offered
rated resumable event_label event_url clock deadline resigning can_claim is_paused commitment may_shuffle allows_hints
guided version handovers player_id absent suit_order is_replay"""


def terms_for(given: Mapping[str, object]) -> terms.Terms:
    found = next((_TERMS[flag] for flag in reversed(_TERMS) if given.get(flag)), terms.CASUAL)
    return terms.RANKED_PARTNERS if found.rated and given.get("arranged") else found


def accept_for_state(cls: type) -> None:
    _accept(cls, "__init__", _STATE_ORDER.split(), "kind")


def accept_for_view(cls: type) -> None:
    _accept(cls, "__new__", _VIEW_ORDER.split(), "terms")
    replace = cls._replace  # type: ignore[attr-defined]

    def replacing(view: Any, **given: Any) -> Any:
        return replace(
            view, **(given if FLAGS.isdisjoint(given) else _without_flags({"terms": view.terms} | given, "terms"))
        )

    cls._replace = replacing  # type: ignore[attr-defined]


def _accept(cls: type, method: str, order: list[str], replacement: str) -> None:
    construct, first_flag = getattr(cls, method), order.index("rated")

    @wraps(construct)
    def accepting(it: object, *args: Any, **given: Any) -> Any:
        by_position = len(args) > first_flag and isinstance(args[first_flag], bool)
        if not by_position and FLAGS.isdisjoint(given):
            return construct(it, *args, **given)
        warnings.warn(f"{cls.__name__} takes `{replacement}` in place of flags.", DeprecationWarning, stacklevel=2)
        given |= zip(order, args, strict=False)
        return construct(it, **_without_flags(given, replacement))

    setattr(cls, method, accepting)


def _without_flags(given: dict[str, Any], replacement: str) -> dict[str, Any]:
    """The flags that are given change the kind that came with them, as in a copy of a state."""
    before = given.get("terms") or terms.KINDS[given.get("kind", terms.CASUAL.kind)]
    found = terms_for(before.columns() | given)
    kept = {name: value for name, value in given.items() if name not in FLAGS}
    return kept | {replacement: found.kind if replacement == "kind" else found}
