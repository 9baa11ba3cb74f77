"""One hand, from the deal to the last trick."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeAlias, TypeVar

from games.engine.actions import Bid, Say
from games.engine.cards import Card, Cards

T = TypeVar("T")


class Phase(StrEnum):
    DRAFTING = "drafting"
    BIDDING = "bidding"
    PASSING = "passing"
    PLAYING = "playing"
    FINISHED = "finished"
    THROWN_IN = "thrown-in"  # by a misdeal


class SeatCard(NamedTuple):
    """A card, and the seat that played, passed or discarded it."""

    seat: int
    card: Card

    def __str__(self) -> str:
        return f"{self.seat} {self.card}"


SeatCards: TypeAlias = tuple[SeatCard, ...]
Bids: TypeAlias = tuple[Bid | None, ...]
Estimates: TypeAlias = tuple[Say | None, ...]  # by seat with team bidding, and otherwise empty


@dataclass(frozen=True, slots=True)
class Deal:
    """The cards by seat, or for two players the stock that they draft from, top card first."""

    dealer: int
    held: tuple[Cards, ...] = ()
    stock: Cards = ()


@dataclass(frozen=True, slots=True)
class Hand:
    dealer: int
    phase: Phase
    to_act: int | None
    held: tuple[Cards, ...]
    face_down: frozenset[int]
    bids: Bids
    tricks: tuple[int, ...]
    bids_itself: bool = False
    stock: Cards = ()
    discards: SeatCards = ()
    passes: SeatCards = ()
    plays: SeatCards = ()
    broken: bool = False
    said: Estimates = ()
    thrown_in_by: int | None = None


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
