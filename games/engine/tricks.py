"""Trick play: which cards may be played, and which one wins."""

from enum import Enum, auto

from games.engine.cards import CLUBS, SUIT_NAMES, Card, Cards
from games.engine.hand import Hand, SeatCard, SeatCards
from games.engine.rules import Rules


class PlayRule(Enum):
    """What decides which cards a seat may play. Pages put each into words."""

    FOLLOW_SUIT = auto()
    VOID = auto()  # no card of the suit led, so any
    LEAD_ANY = auto()
    LEAD_NO_TRUMP = auto()  # spades are not broken
    ONLY_TRUMPS = auto()  # they are not broken, but the leader holds nothing else
    LOWEST_CLUB = auto()  # to the first trick
    NO_TRUMP_YET = auto()  # on the first trick


def open_trick(rules: Rules, plays: SeatCards) -> SeatCards:
    """The cards of the trick in progress; none when a lead is due."""
    return plays[len(plays) - len(plays) % rules.players :]


def finished_tricks(rules: Rules, plays: SeatCards) -> list[SeatCards]:
    size = rules.players
    return [plays[start : start + size] for start in range(0, len(plays) - size + 1, size)]


def trick_winner(rules: Rules, trick: SeatCards) -> SeatCard:
    """The play that wins a trick, or that is winning an unfinished one."""
    best = trick[0]
    for play in trick[1:]:
        if rules.ranking.beats(play.card, best.card):
            best = play
    return best


def trumps_may_be_led(rules: Rules, broken: bool) -> bool:
    return broken or rules.spades_lead == "any"


def is_first_trick(rules: Rules, plays: SeatCards) -> bool:
    return len(plays) < rules.players


def opening_leader(rules: Rules, hand: Hand) -> int:
    """`min` and `max` give a tie to the first seat from the dealer's left."""
    seats, deck = rules.clockwise_after(hand.dealer), rules.ranking
    if rules.opening_lead == "high-bid":
        return max(seats, key=lambda seat: bid.tricks if (bid := hand.bids[seat]) else 0)
    if rules.opens_with_a_club:
        clubs = [SeatCard(seat, club) for seat in seats for club in deck.of_suit(hand.held[seat], CLUBS)]
        return min(clubs, key=lambda held: deck.rank(held.card)).seat
    return seats[0]


def legal_cards(rules: Rules, held: Cards, trick: SeatCards, broken: bool, first: bool = False) -> Cards:
    return play_rule(rules, held, trick, broken, first)[1]


def play_rule(rules: Rules, held: Cards, trick: SeatCards, broken: bool, first: bool = False) -> tuple[PlayRule, Cards]:
    """The rule that applies to the seat whose turn it is, and the cards that it allows. `first`: to the first trick."""
    rule, allowed = _usual_rule(rules, held, trick, broken)
    if not first:
        return rule, allowed
    deck, all_play_clubs = rules.ranking, rules.opening_lead == "all-low-clubs"
    if (all_play_clubs or (rules.opens_with_a_club and not trick)) and (clubs := deck.of_suit(held, CLUBS)):
        return PlayRule.LOWEST_CLUB, (min(clubs, key=deck.rank),)
    plain = tuple(card for card in allowed if not deck.is_trump(card))
    if (all_play_clubs or not rules.first_trick_trumps) and plain and plain != allowed:
        return PlayRule.NO_TRUMP_YET, plain
    return rule, allowed


def _usual_rule(rules: Rules, held: Cards, trick: SeatCards, broken: bool) -> tuple[PlayRule, Cards]:
    deck = rules.ranking
    if trick:
        following = deck.of_suit(held, deck.suit(trick[0].card))
        return (PlayRule.FOLLOW_SUIT, following) if following else (PlayRule.VOID, held)
    if trumps_may_be_led(rules, broken):
        return PlayRule.LEAD_ANY, held
    plain = tuple(card for card in held if not deck.is_trump(card))
    return (PlayRule.LEAD_NO_TRUMP, plain) if plain else (PlayRule.ONLY_TRUMPS, held)


def card_fault(
    rules: Rules, held: Cards, trick: SeatCards, broken: bool, card: Card, first: bool = False
) -> str | None:
    """Why this card may not be played, or None if it may."""
    if card not in held:
        return f"cannot play {card} without holding it"
    rule, allowed = play_rule(rules, held, trick, broken, first)
    if card in allowed:
        return None
    if rule is PlayRule.FOLLOW_SUIT:
        return f"must follow suit with a {SUIT_NAMES[rules.ranking.suit(trick[0].card)]}"
    if rule is PlayRule.LOWEST_CLUB:
        return f"must {'play' if trick else 'lead'} the lowest club held to the first trick"
    if rule is PlayRule.NO_TRUMP_YET:
        return "cannot play a trump to the first trick"
    return "cannot lead a trump until spades are broken"


def breaks_spades(rules: Rules, trick: SeatCards, card: Card) -> bool:
    """Only a trump on a lead of another suit does: a forced lead of a trump does not."""
    return bool(trick) and rules.ranking.is_trump(card) and not rules.ranking.is_trump(trick[0].card)
