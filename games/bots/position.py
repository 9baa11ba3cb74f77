"""What a seat sees at a glance: its cards, the bids and the trick on the table. Nothing here needs a memory."""

from collections.abc import Iterable

from games.engine import Bid, Card, Cards, Pass, Play, Say, SeatView, Suit, contract_of, trick_winner


class Position:
    """The view of the seat to act, in the terms that a player thinks in."""

    def __init__(self, view: SeatView) -> None:
        assert view.seat is not None
        self.view = view
        self.rules = rules = view.rules
        self.deck = rules.ranking
        self.seat = view.seat
        self.side = rules.side_of(view.seat)
        self.partners = rules.partners_of(view.seat)
        self.opponents = tuple(seat for seat in range(rules.players) if rules.side_of(seat) != self.side)
        self.rival_sides = tuple(side for side in range(rules.sides) if side != self.side)
        self.hand = view.hand or ()
        self.tricks_left = rules.tricks_in_hand - sum(view.tricks)

        self.legal_bids = tuple(action for action in view.legal if isinstance(action, Bid))
        self.is_to_estimate = rules.bids_as_team and any(isinstance(action, Say) for action in view.legal)
        self.legal_cards = tuple(action.card for action in view.legal if isinstance(action, Play | Pass))

        trick = view.trick
        self.led = self.deck.suit(trick[0].card) if trick else None
        self.winning = trick_winner(rules, trick) if trick else None
        self.yet_to_play = rules.clockwise_after(view.seat)[: rules.players - len(trick) - 1]

    def holding(self, suit: Suit) -> Cards:
        """This seat's cards of one suit, highest first."""
        return self.deck.of_suit(self.hand, suit)

    def takes_lead(self, card: Card) -> bool:
        """Whether this card would be winning the trick as it lands."""
        return self.winning is None or self.deck.beats(card, self.winning.card)

    def winners(self, cards: Cards) -> Cards:
        return tuple(card for card in cards if self.takes_lead(card))

    def losers(self, cards: Cards) -> Cards:
        return tuple(card for card in cards if not self.takes_lead(card))

    def strength(self, card: Card) -> tuple[bool, int]:
        return self.deck.is_trump(card), self.deck.rank(card)

    def lowest(self, cards: Iterable[Card]) -> Card:
        return min(cards, key=self.strength)

    def highest(self, cards: Iterable[Card]) -> Card:
        return max(cards, key=self.strength)

    def bid_nil(self, seat: int) -> bool:
        bid = self.view.bids[seat]
        return bid is not None and bid.nil

    def on_nil(self, seat: int) -> bool:
        """Whether this seat has a nil that is still standing."""
        return self.bid_nil(seat) and not self.view.tricks[seat]

    def cards_to_shed(self) -> Cards:
        """What it may pass for its own nil's sake. None where it passes for its partner's.

        With both on nil it hands back nothing that it was given, and keeps the top trump, which sinks one of the two,
        unless its own nil is the dearer.
        """
        if not self.bid_nil(self.seat):
            return ()
        own, partners = (self.view.bids[seat] or Bid() for seat in (self.seat, *self.partners))
        if partners.nil and self.highest(self.rules.pack) in self.hand and own.blind <= partners.blind:
            return ()
        return tuple(card for card in self.hand if card not in self.view.received)

    def helps_contract(self, seat: int) -> bool:
        return not self.bid_nil(seat) or self.rules.failed_nil_tricks == "help"

    def contract(self, side: int) -> int:
        return contract_of(self.rules, self.view.bids, side)

    def needs(self, side: int) -> int:
        """The tricks that a side still lacks for its contract."""
        taken = sum(self.view.tricks[seat] for seat in self.rules.seats_of(side) if self.helps_contract(seat))
        return max(0, self.contract(side) - taken)
