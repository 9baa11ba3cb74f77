"""Cards and bids in the site's language."""

from functools import cache

from django.utils.text import get_text_list
from django.utils.translation import ngettext, pgettext

from games.engine import SPADES, Action, Bid, Card, Cards, Draw, Misdeal, Pass, Play, Say, Suit
from games.engine.cards import BIG_JOKER, CLUBS, DIAMONDS, HEARTS, JOKERS
from games.live.fragments import active_language, gettext as _


def suit_name(suit: Suit) -> str:
    return {CLUBS: _("clubs"), DIAMONDS: _("diamonds"), HEARTS: _("hearts"), SPADES: _("spades")}[suit]


def one_of_suit(suit: Suit) -> str:
    return {CLUBS: _("a club"), DIAMONDS: _("a diamond"), HEARTS: _("a heart"), SPADES: _("a spade")}[suit]


def card_name(card: Card) -> str:
    return _card_name(card, active_language())


@cache
def _card_name(card: Card, language: str) -> str:
    if card in JOKERS:
        return _("big joker") if card == BIG_JOKER else _("little joker")
    ranks = {"T": "10", "J": pgettext("card", "jack"), "Q": _("queen"), "K": _("king"), "A": _("ace")}
    return _("%(rank)s of %(suit)s") % {"rank": ranks.get(card[0], card[0]), "suit": suit_name(card[1])}


def card_list(cards: Cards) -> str:
    return str(get_text_list([_("the %(card)s") % {"card": card_name(card)} for card in cards], _("and")))


def bid_name(bid: Bid) -> str:
    if bid.nil:
        return _("blind nil") if bid.blind else _("nil")
    return _("blind %(count)d") % {"count": bid.tricks} if bid.blind else str(bid.tricks)


def estimate_name(estimate: Say) -> str:
    """As it is said: "3 and a possible"."""
    values = {"sure": estimate.sure, "count": estimate.possibles}
    if not estimate.possibles:
        return str(estimate.sure) if estimate.sure else _("nothing")
    if not estimate.sure:
        return ngettext("a possible", "%(count)d possibles", estimate.possibles) % values
    return ngettext("%(sure)d and a possible", "%(sure)d and %(count)d possibles", estimate.possibles) % values


def table_talk(call: Bid | Say) -> str:
    """What a player says aloud in team bidding."""
    if isinstance(call, Say):
        return _("I've got %(estimate)s") % {"estimate": estimate_name(call)}
    return (_("I'm going %(bid)s") if call.nil else _("We'll go %(bid)s")) % {"bid": bid_name(call)}


def action_name(action: Action) -> str:
    match action:
        case Bid():
            return _("bid %(bid)s") % {"bid": bid_name(action)}
        case Say():
            return _("say %(estimate)s") % {"estimate": estimate_name(action)}
        case Misdeal():
            return _("call a misdeal")
        case Play(card):
            return _("play the %(card)s") % {"card": card_name(card)}
        case Pass(card):
            return _("pass the %(card)s") % {"card": card_name(card)}
        case Draw(keep):
            return _("keep this card") if keep else _("take the next card")
    return _("look at the cards")
