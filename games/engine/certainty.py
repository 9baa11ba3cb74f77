"""Hands whose remaining tricks are certain: whatever anybody plays, or for all that one seat knows."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from games.engine.actions import Play
from games.engine.cards import SPADES, SUITS, Card, Cards, Suit, without
from games.engine.hand import Hand, Phase, SeatCard
from games.engine.rules import Rules
from games.engine.tricks import breaks_spades, legal_cards, open_trick, trick_winner
from games.engine.view import SeatView

_SETS_OF_SUITS = [frozenset(suits) for size in (1, 2, 3) for suits in combinations(SUITS, size)]


def takes_the_rest(rules: Rules, hand: Hand) -> int | None:
    """Between tricks: the seat that wins every one that is left, whatever anybody plays."""
    if hand.phase is not Phase.PLAYING or open_trick(rules, hand.plays):
        return None
    deck = rules.ranking
    for seat, cards in enumerate(hand.held):
        others: Cards = tuple(card for other, held in enumerate(hand.held) if other != seat for card in held)
        keeps_the_lead = seat == hand.to_act or deck.of_suit(cards, SPADES) == cards
        if keeps_the_lead and not any(deck.beats(other, card) for card in cards for other in others):
            return seat
    return None


class _Holding(NamedTuple):
    """What another seat can have of a suit."""

    fewest: int
    most: int
    highest: Card | None


def winning_order(view: SeatView) -> Cards:
    """On the seat's turn: an order for its cards that wins every trick left, or none if that is not sure.

    It holds however the unseen cards lie and whatever the others play, a partner too. A last card is left to be played.
    """
    if view.play_rule is None or view.seat is None or view.hand is None or len(view.hand) < 2:
        return ()
    holdings = _holdings(view, view.hand)
    for first in (action.card for action in view.legal if isinstance(action, Play)):
        if trick_winner(view.rules, (*view.trick, SeatCard(view.seat, first))).seat == view.seat:
            order = (first, *_trumps_first(view, without(view.hand, first), first))
            if not any(_can_win_one(view, order, seat, holding) for seat, holding in holdings.items()):
                return order
    return ()


def _trumps_first(view: SeatView, cards: Cards, first: Card) -> Iterator[Card]:
    """The leads that follow `first`: trumps as soon as they may be led, and each suit from the top."""
    rules = view.rules
    cards, broken = rules.ranking.sorted(cards), view.broken or breaks_spades(rules, view.trick, first)
    while cards:
        yield (lead := legal_cards(rules, cards, (), broken)[0])
        cards = without(cards, lead)


def _can_win_one(view: SeatView, order: Cards, seat: int, holding: dict[Suit, _Holding]) -> bool:
    """Each lead draws a card of its suit. The seat keeps its highest for as long as it has another to follow with."""
    deck = view.rules.ranking
    tricks = [(deck.suit(card), card) for card in order]
    tricks[0] = (view.suit_led or tricks[0][0], order[0])
    has_played = any(play.seat == seat for play in view.trick)
    drawn: Counter[Suit] = Counter()
    for led, card in tricks[has_played:]:
        may_be_void = holding[led].fewest <= drawn[led]
        for suit in (led, SPADES) if may_be_void else (led,):
            _fewest, most, highest = holding[suit]
            if highest and most > drawn[suit] and deck.beats(highest, card):
                return True
        drawn[led] += 1
    return False


def _holdings(view: SeatView, own: Cards) -> dict[int, dict[Suit, _Holding]]:
    deck = view.rules.ranking
    seen = Counter((*own, *view.discarded, *(play.card for play in view.plays)))
    unseen = deck.sorted((Counter(view.rules.pack) - seen).elements())
    cards = {suit: deck.of_suit(unseen, suit) for suit in SUITS}
    suits_of = _suits_not_shown_out_of(view)
    out_of_play = len(unseen) - sum(view.cards_held[seat] for seat in suits_of)  # the other drafter's discards

    def spare_room(suits: frozenset[Suit]) -> int:
        """Among the hands that can have any of these suits, once all their cards have a place."""
        room = out_of_play + sum(view.cards_held[seat] for seat in suits_of if suits_of[seat] & suits)
        return room - sum(len(cards[suit]) for suit in suits)

    spare = {suits: spare_room(suits) for suits in _SETS_OF_SUITS}

    def holding(seat: int, suit: Suit) -> _Holding:
        if suit not in suits_of[seat] or not cards[suit]:
            return _Holding(0, 0, None)
        held = view.cards_held[seat]
        left_by_others = (room for suits, room in spare.items() if suit not in suits and suits_of[seat] & suits)
        most = min(held, len(cards[suit]), *left_by_others)
        return _Holding(max(0, held - spare[frozenset((suit,))]), most, cards[suit][0])

    return {seat: {suit: holding(seat, suit) for suit in SUITS} for seat in suits_of}


def _suits_not_shown_out_of(view: SeatView) -> dict[int, set[Suit]]:
    deck, players = view.rules.ranking, view.rules.players
    suits = {seat: set(SUITS) for seat in range(players) if seat != view.seat}
    for index, (seat, card) in enumerate(view.plays):
        led = deck.suit(view.plays[index - index % players].card)
        if seat != view.seat and deck.suit(card) != led:
            suits[seat].discard(led)
    return suits
