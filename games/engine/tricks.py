"""Trick play: which cards may be played, and which one wins."""

from enum import Enum, auto

from games.engine.cards import SUIT_NAMES, Card, Cards
from games.engine.hand import SeatCard, SeatCards
from games.engine.rules import Rules


class PlayRule(Enum):
    """What decides which cards a seat may play. Pages put each into words."""

    FOLLOW_SUIT = auto()
    VOID = auto()  # no card of the suit led, so any
    LEAD_ANY = auto()
    LEAD_NO_TRUMP = auto()  # spades are not broken
    ONLY_TRUMPS = auto()  # they are not broken, but the leader holds nothing else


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


def legal_cards(rules: Rules, held: Cards, trick: SeatCards, broken: bool) -> Cards:
    return play_rule(rules, held, trick, broken)[1]


def play_rule(rules: Rules, held: Cards, trick: SeatCards, broken: bool) -> tuple[PlayRule, Cards]:
    """The rule that applies to the seat whose turn it is, and the cards that it allows."""
    deck = rules.ranking
    if trick:
        following = deck.of_suit(held, deck.suit(trick[0].card))
        return (PlayRule.FOLLOW_SUIT, following) if following else (PlayRule.VOID, held)
    if trumps_may_be_led(rules, broken):
        return PlayRule.LEAD_ANY, held
    plain = tuple(card for card in held if not deck.is_trump(card))
    return (PlayRule.LEAD_NO_TRUMP, plain) if plain else (PlayRule.ONLY_TRUMPS, held)


def card_fault(rules: Rules, held: Cards, trick: SeatCards, broken: bool, card: Card) -> str | None:
    """Why this card may not be played, or None if it may."""
    if card not in held:
        return f"cannot play {card} without holding it"
    rule, allowed = play_rule(rules, held, trick, broken)
    if card in allowed:
        return None
    if rule is PlayRule.FOLLOW_SUIT:
        return f"must follow suit with a {SUIT_NAMES[rules.ranking.suit(trick[0].card)]}"
    return "cannot lead a trump until spades are broken"


def breaks_spades(rules: Rules, trick: SeatCards, card: Card) -> bool:
    """Only a trump on a lead of another suit does: a forced lead of a trump does not."""
    return bool(trick) and rules.ranking.is_trump(card) and not rules.ranking.is_trump(trick[0].card)
