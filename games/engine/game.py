"""A whole game: hands dealt, played and scored until it ends."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from games.engine.actions import Action
from games.engine.bidding import blind_bids_open
from games.engine.ending import Outcome, judge
from games.engine.errors import IllegalAction, IllegalDeal
from games.engine.hand import Bids, Deal, Hand, Phase
from games.engine.rules import Rules
from games.engine.scoring import HandScore, score_hand
from games.engine.turns import begin_hand, legal_actions, take_action


class Standing(NamedTuple):
    totals: tuple[int, ...]
    bags: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Game:
    """Every step returns a new game, or raises an error that says why not.

    `hand` stays in place once it is finished, until the next deal, so that its last trick can be seen.
    """

    rules: Rules
    start: Standing
    sheet: tuple[HandScore, ...] = ()
    hand: Hand | None = None
    outcome: Outcome | None = None
    misdeals: int = 0

    @classmethod
    def new(cls, rules: Rules, start: Standing | None = None) -> "Game":
        return cls(rules, start or Standing((0,) * rules.sides, (0,) * rules.sides))

    @property
    def standing(self) -> Standing:
        if not self.sheet:
            return self.start
        sides = self.sheet[-1].sides
        return Standing(tuple(side.total for side in sides), tuple(side.bags for side in sides))

    @property
    def to_act(self) -> int | None:
        return self.hand.to_act if self.hand else None

    @property
    def awaits_deal(self) -> bool:
        return self.outcome is None and self.to_act is None

    @property
    def next_dealer(self) -> int | None:
        """None before the first hand, which anyone may deal."""
        return self.rules.left_of(self.hand.dealer) if self.hand else None

    @property
    def deals_done(self) -> int:
        """Scored or thrown in. Between hands, it is the number of the next deal, counted from 0."""
        return len(self.sheet) + self.misdeals

    @property
    def bids_itself(self) -> bool:
        """Of the hand that is to be scored next, as is `may_bid_blind`."""
        return self.rules.first_hand_bids_itself and not self.sheet

    def may_bid_blind(self, side: int) -> bool:
        totals = (0,) * self.rules.sides if self.rules.fixed_hands else self.standing.totals
        return not self.bids_itself and blind_bids_open(self.rules, totals, side)

    def legal_actions(self, seat: int) -> tuple[Action, ...]:
        return legal_actions(self.rules, self.hand, seat) if self.hand else ()

    def deal(self, deal: Deal) -> "Game":
        self._check_dealer(deal.dealer)
        _check_pack(self.rules, deal)
        rules = self.rules
        face_down = frozenset(seat for seat in range(rules.players) if self.may_bid_blind(rules.side_of(seat)))
        return replace(self, hand=begin_hand(rules, deal, face_down, self.bids_itself))

    def act(self, seat: int, action: Action) -> "Game":
        if self.hand is None or self.to_act is None:
            raise IllegalAction(seat, f"cannot act {'after the game has ended' if self.outcome else 'between hands'}")
        hand = take_action(self.rules, self.hand, seat, action)
        game = replace(self, hand=hand, misdeals=self.misdeals + (hand.phase is Phase.THROWN_IN))
        return game.scored(hand.bids, hand.tricks) if hand.phase is Phase.FINISHED else game

    def scored(self, bids: Bids, tricks: tuple[int, ...], penalised: int | None = None) -> "Game":
        """The game with one more hand on its score sheet. A `penalised` side is set, whatever it took."""
        sheet = (*self.sheet, score_hand(self.rules, bids, tricks, *self.standing, penalised))
        return replace(self, sheet=sheet, outcome=judge(self.rules, sheet))

    def _check_dealer(self, dealer: int) -> None:
        if self.outcome:
            raise IllegalDeal("No hand can be dealt after the game has ended.")
        if not self.awaits_deal:
            raise IllegalDeal("No hand can be dealt while the one before is unfinished.")
        if not 0 <= dealer < self.rules.players:
            raise IllegalDeal(f"The dealer must be a seat from 0 to {self.rules.players - 1}.")
        if self.next_dealer not in (None, dealer):
            raise IllegalDeal(f"The deal moves clockwise: seat {self.next_dealer} deals, not seat {dealer}.")


def _check_pack(rules: Rules, deal: Deal) -> None:
    if rules.drafts and (deal.held or not deal.stock):
        raise IllegalDeal("Two players draft from a stock and have no deal by seat.")
    if not rules.drafts and (deal.stock or len(deal.held) != rules.players):
        raise IllegalDeal(f"The deal must give cards to each of the {rules.players} seats.")
    for seat, cards in enumerate(deal.held):
        if len(cards) != rules.tricks_in_hand:
            raise IllegalDeal(f"Seat {seat} must be dealt {rules.tricks_in_hand} cards, not {len(cards)}.")

    dealt, pack = Counter(chain(deal.stock, *deal.held)), Counter(rules.pack)
    if dealt != pack:
        faults = {"extra": dealt - pack, "missing": pack - dealt}
        listed = "; ".join(f"{label}: {' '.join(cards)}" for label, cards in faults.items() if cards)
        raise IllegalDeal(f"The cards are not this table's pack ({listed}).")
