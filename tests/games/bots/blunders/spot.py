"""A seat's turn, with the facts that the families ask about."""

from dataclasses import replace
from functools import cached_property

from games.bots.counting import Count
from games.bots.position import Position
from games.engine import SPADES
from games.engine.cards import RANKS
from games.engine.scoring import bags_taken, contract_points


class Spot(Position):
    def __init__(self, table, view):
        super().__init__(view)
        self.table = table
        self.holder, self.best = self.winning or (None, None)
        self.partner = self.partners[0] if self.partners else None
        self.nils = [seat for seat in range(self.rules.players) if self.on_nil(seat)]
        self.is_last = self.winning is not None and not self.yet_to_play
        self.can_win_or_lose = 0 < len(self.winners(self.legal_cards)) < len(self.legal_cards)

    @cached_property
    def count(self):
        return Count(self)

    @property
    def need(self):
        return self.needs(self.side)

    @property
    def trumps(self):
        return self.holding(SPADES)

    @property
    def follows(self):
        return self.led is not None and bool(self.holding(self.led))

    @property
    def is_short(self):
        """The contract is open, and the trumps in hand could not make it by themselves."""
        return len(self.trumps) < self.need <= self.tricks_left

    @property
    def has_sure_trump(self):
        return any(self.count.above(card) < held for held, card in enumerate(self.trumps, 1))

    @property
    def rivals_are_settled(self):
        """Nobody is left to set."""
        return not any(0 < self.needs(side) <= self.tricks_left for side in self.rival_sides)

    @property
    def could_take_the_book(self):
        """From an opponent, playing last, with no nil at stake and a bid that the book counts towards."""
        is_theirs = self.is_last and self.holder in self.opponents
        return is_theirs and self.can_win_or_lose and not self.nils and not self.bid_nil(self.seat)

    @property
    def bags_taken(self):
        return bags_taken(self.rules, self.view.bids, self.view.tricks, self.side)

    def is_low(self, card, most):
        return not self.deck.is_trump(card) and self.deck.rank(card) <= RANKS.index(most)

    def is_master(self, card):
        return not self.count.above(card)

    def points_if_made(self, side):
        return contract_points(self.rules, self.contract(side), made=True)

    def changed(self, **fields):
        return Spot(self.table, replace(self.view, **fields))

    def at_score(self, ours, theirs):
        return self.changed(totals=tuple(ours if side == self.side else theirs for side in range(self.rules.sides)))

    def on_the_last_bag(self):
        """With as many bags carried over as make the next one a penalty."""
        carried = (-1 - self.bags_taken) % self.rules.bag_limit
        return self.changed(bags=tuple(carried * (side == self.side) for side in range(self.rules.sides)))

    def __str__(self):
        view = self.view
        earlier = view.plays[: len(view.plays) - len(view.trick)]
        facts = {
            "hand": self.hand,
            "on the table": [play.card for play in view.trick],
            "bids": [bid.call if bid else "-" for bid in view.bids],
            "said": [said.call if said else "-" for said in view.said],
            "books": view.tricks,
            "totals": view.totals,
            "bags": view.bags,
            "passed": view.passed,
            "played": [play.card for play in earlier],
        }
        shown = (f"{name} {' '.join(map(str, values))}" for name, values in facts.items() if any(values))
        return f"{self.table}, seat {self.seat}: {'; '.join(shown)}"


def wins(spot, play):
    return spot.takes_lead(play.card)


def ducks(spot, play):
    return not spot.takes_lead(play.card)
