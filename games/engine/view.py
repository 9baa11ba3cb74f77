"""The seat view: what one seat may know, and all that a page, the API or a bot is given.

It is built up from the facts that the seat has seen, never by taking secrets out of the game.
"""

from dataclasses import dataclass
from typing import Any

from games.engine.actions import Action
from games.engine.cards import Card, Cards, Suit
from games.engine.ending import Outcome
from games.engine.game import Game
from games.engine.hand import Bids, Estimates, Hand, Phase, SeatCards
from games.engine.passing import parcels
from games.engine.rules import Rules
from games.engine.scoring import HandScore
from games.engine.tricks import PlayRule, is_first_trick, open_trick, play_rule


@dataclass(frozen=True, slots=True)
class SeatView:
    rules: Rules
    seat: int | None  # None for a spectator
    sheet: tuple[HandScore, ...]
    totals: tuple[int, ...]
    bags: tuple[int, ...]
    outcome: Outcome | None
    bids: Bids
    tricks: tuple[int, ...]
    cards_held: tuple[int, ...]
    phase: Phase | None = None  # None before the first deal
    dealer: int | None = None
    to_act: int | None = None
    face_down: frozenset[int] = frozenset()
    cards_passed: int = 0
    plays: SeatCards = ()
    broken: bool = False

    # Known to this seat alone.
    hand: Cards | None = None  # None while face down
    legal: tuple[Action, ...] = ()
    passed: Cards = ()
    received: Cards = ()
    top_card: Card | None = None  # of the stock, on this seat's turn to draft
    discarded: Cards = ()

    # Known to all. They come last, as programs may give the others by position.
    said: Estimates = ()
    misdeals: int = 0
    thrown_in_by: int | None = None
    shown: Cards = ()  # the cards of whoever called a misdeal

    @property
    def trick(self) -> SeatCards:
        return open_trick(self.rules, self.plays)

    @property
    def suit_led(self) -> Suit | None:
        return self.rules.ranking.suit(trick[0].card) if (trick := self.trick) else None

    @property
    def play_rule(self) -> PlayRule | None:
        """None unless it is this seat's turn to play a card."""
        if self.phase is not Phase.PLAYING or self.hand is None or self.seat != self.to_act:
            return None
        return play_rule(self.rules, self.hand, self.trick, self.broken, is_first_trick(self.rules, self.plays))[0]

    def as_json(self) -> dict[str, Any]:
        return {
            "seat": self.seat,
            "to_act": self.to_act,
            "dealer": self.dealer,
            "rules": self.rules.options(),
            "phase": self.phase,
            "hand": None if self.hand is None else list(self.hand),
            "legal": [str(action) for action in self.legal],
            "bids": [bid and bid.call for bid in self.bids],
            "said": [estimate and estimate.call for estimate in self.said] or [None] * self.rules.players,
            "plays": [str(play) for play in self.plays],
            "broken": self.broken,
            "tricks": list(self.tricks),
            "cards_held": list(self.cards_held),
            "passed": list(self.passed),
            "received": list(self.received),
            "top_card": self.top_card,
            "discarded": list(self.discarded),
            "thrown_in_by": self.thrown_in_by,
            "shown": list(self.shown),
            "hands_played": len(self.sheet),
            "totals": list(self.totals),
            "bags": list(self.bags),
            "winner": self.outcome.winner if self.outcome else None,
        }


def seat_view(game: Game, seat: int | None) -> SeatView:
    rules, hand = game.rules, game.hand
    totals, bags = game.standing
    if hand is None:
        zeros = (0,) * rules.players
        return SeatView(rules, seat, (), totals, bags, None, (None,) * rules.players, zeros, zeros)

    drafting = hand.phase is Phase.DRAFTING and seat is not None and seat == hand.to_act
    return SeatView(
        rules=rules,
        seat=seat,
        sheet=game.sheet,
        totals=totals,
        bags=bags,
        outcome=game.outcome,
        bids=hand.bids,
        tricks=hand.tricks,
        cards_held=tuple(map(len, hand.held)),
        phase=hand.phase,
        dealer=hand.dealer,
        to_act=hand.to_act,
        face_down=hand.face_down,
        cards_passed=len(hand.passes),
        plays=hand.plays,
        broken=hand.broken,
        hand=None if seat is None or seat in hand.face_down else hand.held[seat],
        legal=() if seat is None else game.legal_actions(seat),
        passed=tuple(card for giver, card in hand.passes if giver == seat),
        received=_received(rules, hand, seat) if hand.passes else (),
        top_card=hand.stock[0] if drafting else None,
        discarded=tuple(card for drafter, card in hand.discards if drafter == seat),
        said=hand.said,
        misdeals=game.misdeals,
        thrown_in_by=hand.thrown_in_by,
        shown=() if hand.thrown_in_by is None else hand.held[hand.thrown_in_by],
    )


def _received(rules: Rules, hand: Hand, seat: int | None) -> Cards:
    return tuple(
        hand.passes[index].card
        for parcel in parcels(rules, hand.bids, hand.dealer)
        if parcel.receiver == seat and parcel.span.stop <= len(hand.passes)
        for index in parcel.span
    )
