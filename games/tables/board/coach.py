"""The guided hand's commentary: what is going on, and what to try."""

from random import Random

from django.utils.translation import gettext as _, gettext_lazy

from games.bots.medium import medium_bot
from games.engine import Action, Bid, Card, Phase, Play, PlayRule, contract_of, trick_winner
from games.engine.scoring import contract_is_made, contract_is_out_of_reach, contract_points, tricks_towards_contract
from games.live.fragments import Fragment, fragment
from games.tables.board.table_view import TableView
from games.tables.wording.cards import bid_name, card_name, suit_name

_LEADS: dict[PlayRule | None, object] = {
    PlayRule.LEAD_ANY: gettext_lazy("Someone has trumped with a spade, so spades may be led too."),
    PlayRule.ONLY_TRUMPS: gettext_lazy("You have only spades left, so you may lead one."),
    PlayRule.LEAD_NO_TRUMP: gettext_lazy("Play anything but a spade, until someone has trumped with one."),
}


@fragment("board/coach.html")
class Coach(Fragment):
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
        "Each player lays one card and the best wins: that is a trick. Bid how many of the %(tricks)d you will win. "
        "Count your aces, kings and high spades. Try %(bid)s."
    )
    return Coach(text % {"tricks": table.rules.tricks_in_hand, "bid": bid_name(action)}, action)


def _while_waiting(table: TableView, seat: int) -> str:
    view, rules, side = table.game, table.rules, table.rules.side_of(seat)
    if view.phase is Phase.BIDDING:
        text = _("You and %(partner)s, across the table, are partners. First, everyone looks at their cards and bids.")
        return text % {"partner": table.name(*table.rules.partners_of(seat))}
    if contract_is_made(rules, view.bids, view.tricks, side):
        text = _("You have made your bid. Extra tricks are bags: 1 point each, but %(limit)d bags cost you %(points)d.")
        return text % {"limit": rules.bag_limit, "points": rules.bag_penalty}
    if contract_is_out_of_reach(rules, view.bids, view.tricks, side):
        return _("Your bid is out of reach: that is being set. Every trick you win is still one less for the others.")
    contract, taken = contract_of(rules, view.bids, side), tricks_towards_contract(rules, view.bids, view.tricks, side)
    text = _("Together you bid %(bid)d, and have won %(taken)d. Reach it to score %(points)d, or lose as much.")
    return text % {"bid": contract, "taken": taken, "points": contract_points(rules, contract, made=True)}


def _situation(table: TableView, card: Card) -> str:
    view, deck = table.game, table.rules.ranking
    if (led := view.suit_led) is None:
        opening = _("You won the trick, so you lead.") if view.plays else _("You lead to the first trick.")
        return f"{opening} {_LEADS[view.play_rule]}"
    best = trick_winner(table.rules, view.trick)
    values = {"suit": suit_name(led), "name": table.name(best.seat)}
    if view.play_rule is PlayRule.VOID:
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
