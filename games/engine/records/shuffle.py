"""Deals drawn from a seed, in a way that anyone can write again from docs/dealing.md."""

import hmac
import struct
from collections.abc import Iterator
from itertools import count

from games.engine.hand import Deal
from games.engine.rules import Rules

_WORDS = 2**32


def deal_for(rules: Rules, seed: bytes, hand_number: int) -> Deal:
    """The deal of one hand, counted from 0. It depends on nothing that happened in the hands before."""
    dealer = (_below(rules.players, _stream(seed, "dealer")) + hand_number) % rules.players
    cards = list(rules.pack)
    words = _stream(seed, f"hand {hand_number}")
    for last in range(len(cards) - 1, 0, -1):
        other = _below(last + 1, words)
        cards[last], cards[other] = cards[other], cards[last]

    if rules.drafts:
        return Deal(dealer, stock=tuple(cards))
    size = rules.tricks_in_hand
    return Deal(dealer, tuple(rules.ranking.sorted(cards[at : at + size]) for at in range(0, len(cards), size)))


def _stream(seed: bytes, label: str) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(">8I", hmac.digest(seed, f"{label} {block}".encode(), "sha256"))


def _below(bound: int, words: Iterator[int]) -> int:
    # The words past the last whole multiple of `bound` would favour small results.
    return next(word for word in words if word < _WORDS - _WORDS % bound) % bound
