"""The guided hand's commentary: what is going on, and what to try."""

from dataclasses import dataclass
from random import Random

from django.utils.translation import gettext as _

from games.bots.medium import medium_bot
from games.engine.actions import Action, Bid, Play
from games.engine.bidding import contract_of
from games.engine.cards import Card
from games.engine.hand import Phase
from games.engine.scoring import TRICK_POINTS, tricks_towards_contract
from games.engine.tricks import trick_winner
from games.live.fragments import Fragment
from games.tables.board.table_view import TableView
from games.tables.wording.cards import bid_name, card_name, suit_name


@dataclass(frozen=True)
class Coach(Fragment):
    template = "board/coach.html"
    text: str
    suggestion: Action | None = None


def coach(table: TableView) -> Coach:
    view = table.game
    if not table.is_playing or table.seat is None:
        return Coach("")
    if table.to_act != table.seat:
        return Coach(_while_waiting(table, table.seat))
    action = medium_bot(view, Random(0))
    if isinstance(action, Play):
        text = f"{_situation(table, action.card)} {_('Try the %(card)s.') % {'card': card_name(action.card)}}"
        return Coach(text, action)
    assert isinstance(action, Bid)
    text = _(
        "Each player lays one card and the best wins: that is a trick. Bid how many of the 13 you will win. "
        "Count your aces, kings and high spades. Try %(bid)s."
    )
    return Coach(text % {"bid": bid_name(action)}, action)


def _while_waiting(table: TableView, seat: int) -> str:
    view, side = table.game, table.rules.side_of(seat)
    if view.phase is Phase.BIDDING:
        text = _("You and %(partner)s, across the table, are partners. First, everyone looks at their cards and bids.")
        return text % {"partner": table.name(*table.rules.partners_of(seat))}
    contract = contract_of(table.rules, view.bids, side)
    taken = tricks_towards_contract(table.rules, view.bids, view.tricks, side)
    if taken >= contract:
        return _("You have made your bid. Extra tricks are bags: 1 point each, but ten bags cost you 100.")
    if taken + table.rules.tricks_in_hand - sum(view.tricks) < contract:
        return _("Your bid is out of reach: that is being set. Every trick you win is still one less for the others.")
    text = _("Together you bid %(bid)d, and have won %(taken)d. Reach it to score %(points)d, or lose as much.")
    return text % {"bid": contract, "taken": taken, "points": TRICK_POINTS * contract}


def _situation(table: TableView, card: Card) -> str:
    view, deck = table.game, table.rules.ranking
    if not view.trick:
        opening = _("You won the trick, so you lead.") if view.plays else _("You lead to the first trick.")
        return f"{opening} {_what_may_be_led(table)}"
    led, best = deck.suit(view.trick[0].card), trick_winner(table.rules, view.trick)
    values = {"suit": suit_name(led), "name": table.name(best.seat)}
    if deck.suit(card) != led:
        if deck.is_trump(card):
            return _("You have no %(suit)s, so play anything. Spades are trumps: one beats every other suit.") % values
        if table.rules.side_of(best.seat) == table.side:
            return _("You have no %(suit)s, so play anything. Your partner is winning, so save your spades.") % values
        return _("You have no %(suit)s, so play anything. Only a spade could win.") % values
    if deck.beats(card, best.card):
        return _("The lead was in %(suit)s, so you must follow suit. The highest wins, and aces are high.") % values
    if table.rules.side_of(best.seat) == table.side:
        return _("Follow suit with %(suit)s. Your partner is winning, and their tricks count for you.") % values
    return _("Follow suit with %(suit)s. %(name)s is winning, so let this one go.") % values


def _what_may_be_led(table: TableView) -> str:
    if table.game.broken:
        return _("Someone has trumped with a spade, so spades may be led too.")
    if all(map(table.rules.ranking.is_trump, table.game.hand or ())):
        return _("You have only spades left, so you may lead one.")
    return _("Play anything but a spade, until someone has trumped with one.")
