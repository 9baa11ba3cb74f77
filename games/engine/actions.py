"""What a seat can do, and its notation: `look`, `bid 3`, `say 3+1`, `misdeal`, `pass QS`, `play QS`, `keep`, `drop`."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from games.engine.cards import Card, parse_card
from games.engine.errors import Malformed, quoted


@dataclass(frozen=True, slots=True)
class Look:
    def __str__(self) -> str:
        return "look"


@dataclass(frozen=True, slots=True)
class Bid:
    tricks: int = 0
    nil: bool = False
    blind: bool = False

    @property
    def call(self) -> str:
        """The bid as it is said: `3`, `nil`, `blind-nil` or `blind-6`."""
        return ("blind-" if self.blind else "") + ("nil" if self.nil else str(self.tricks))

    @property
    def is_blind_contract(self) -> bool:
        return self.blind and not self.nil

    def __str__(self) -> str:
        return f"bid {self.call}"


@dataclass(frozen=True, slots=True)
class Say:
    """An estimate for a partner to hear, in team bidding: "three and a possible"."""

    sure: int
    possibles: int = 0

    @property
    def call(self) -> str:
        return f"{self.sure}+{self.possibles}"

    def __str__(self) -> str:
        return f"say {self.call}"


@dataclass(frozen=True, slots=True)
class Misdeal:
    def __str__(self) -> str:
        return "misdeal"


@dataclass(frozen=True, slots=True)
class Pass:
    card: Card

    def __str__(self) -> str:
        return f"pass {self.card}"


@dataclass(frozen=True, slots=True)
class Play:
    card: Card

    def __str__(self) -> str:
        return f"play {self.card}"


@dataclass(frozen=True, slots=True)
class Draw:
    """A turn of the two-player draft."""

    keep: bool

    def __str__(self) -> str:
        return "keep" if self.keep else "drop"


Action: TypeAlias = Look | Bid | Say | Misdeal | Pass | Play | Draw

LOOK = Look()
MISDEAL = Misdeal()
KEEP, DROP = Draw(keep=True), Draw(keep=False)
NIL = Bid(nil=True)
BLIND_NIL = Bid(nil=True, blind=True)
BLIND_SIX = Bid(6, blind=True)
BLIND_CONTRACTS = tuple(Bid(tricks, blind=True) for tricks in range(6, 14))
MOST_POSSIBLES = 3

_NAMED_BIDS = {bid.call: bid for bid in (NIL, BLIND_NIL, *BLIND_CONTRACTS)}


def needs_a_look(action: Action | None) -> bool:
    return isinstance(action, Say | Misdeal) or (isinstance(action, Bid) and not action.blind)


def parse_bid(call: str) -> Bid:
    if call in _NAMED_BIDS:
        return _NAMED_BIDS[call]
    if re.fullmatch(r"[0-9]{1,3}", call):
        return Bid(int(call))
    raise Malformed(f"{quoted(call)} is not a bid. Bid a number of tricks, nil, blind-nil, or blind-6 to blind-13.")


def parse_estimate(call: str) -> Say:
    if found := re.fullmatch(r"([0-9]{1,3})(?:\+([0-9]{1,3}))?", call):
        return Say(int(found[1]), int(found[2] or 0))
    raise Malformed(f"{quoted(call)} is not an estimate. Give sure tricks and possibles, as in 3+1.")


def parse_action(text: str) -> Action:
    """Read an action; `str` writes it back.

    >>> str(parse_action("Play 10♠"))
    'play TS'
    """
    match text.lower().split():
        case ["look"]:
            return LOOK
        case ["keep"]:
            return KEEP
        case ["drop"]:
            return DROP
        case ["bid", call]:
            return parse_bid(call)
        case ["say", *words] if words:
            return parse_estimate(re.sub(r" ?\+ ?", "+", " ".join(words)))
        case ["misdeal"]:
            return MISDEAL
        case ["pass", card]:
            return Pass(parse_card(card))
        case ["play", card]:
            return Play(parse_card(card))
    raise Malformed(f"{quoted(text)} is not an action. Actions look like: look, bid 3, bid nil, play QS.")
