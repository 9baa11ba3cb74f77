"""The guided hand's commentary: what is going on, and what to try."""

from random import Random

from django.utils.translation import gettext as _, gettext_lazy, ngettext

from games.bots.medium import medium_bot
from games.engine import Action, Bid, Card, Phase, Play, PlayRule, SeatCards, contract_of, trick_winner
from games.engine.scoring import (
    bags_taken,
    contract_is_made,
    contract_is_out_of_reach,
    contract_points,
    tricks_towards_contract,
)
from games.engine.tricks import finished_tricks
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
        return Coach(_advice(table, action.card), action)
    assert isinstance(action, Bid)
    text = _(
        "Each player lays one card and the best wins: that is a book. Bid how many of the %(tricks)d you will win. "
        "Count your aces, kings and high spades. Try %(bid)s."
    )
    return Coach(text % {"tricks": table.rules.tricks_in_hand, "bid": bid_name(action)}, action)


def _while_waiting(table: TableView, seat: int) -> str:
    view, rules, side = table.game, table.rules, table.rules.side_of(seat)
    if view.phase is Phase.BIDDING:
        text = _("You and %(partner)s, across the table, are partners. First, everyone looks at their cards and bids.")
        return text % {"partner": table.name(*table.rules.partners_of(seat))}
    if contract_is_made(rules, view.bids, view.tricks, side):
        if bags := bags_taken(rules, view.bids, view.tricks, side):
            text = ngettext("You have made your bid, with %d bag.", "You have made your bid, with %d bags.", bags)
            return text % bags
        text = _("You have made your bid. Extra books are bags: 1 point each, but %(limit)d bags cost you %(points)d.")
        return text % {"limit": rules.bag_limit, "points": rules.bag_penalty}
    if contract_is_out_of_reach(rules, view.bids, view.tricks, side):
        return _("Your bid is out of reach: that is being set. Every book you win is still one less for the others.")
    contract, taken = contract_of(rules, view.bids, side), tricks_towards_contract(rules, view.bids, view.tricks, side)
    text = _("Together you bid %(bid)d, and have won %(taken)d. Reach it to score %(points)d, or lose as much.")
    return text % {"bid": contract, "taken": taken, "points": contract_points(rules, contract, made=True)}


def _advice(table: TableView, card: Card) -> str:
    view, values = table.game, {"card": card_name(card)}
    if len(view.legal) == 1:
        return _no_choice(table) % values
    if (led := view.suit_led) is None:
        return _leading(table, card) % values
    best = trick_winner(table.rules, view.trick)
    values |= {"suit": suit_name(led), "name": table.name(best.seat), "best": card_name(best.card)}
    situation = _void(table, card) if view.play_rule is PlayRule.VOID else _following(table, card)
    return f"{situation} {_('Try the %(card)s.')}" % values


def _no_choice(table: TableView) -> str:
    view = table.game
    if len(view.hand or ()) == 1:
        return _("This is the last book. Play your %(card)s.")
    if view.play_rule is PlayRule.FOLLOW_SUIT:
        return _("You must follow suit, and have only the %(card)s to do it with. Play it.")
    return _("You cannot lead a spade yet, which leaves only the %(card)s. Play it.")


def _leading(table: TableView, card: Card) -> str:
    view, deck = table.game, table.rules.ranking
    unseen = set(table.rules.pack) - {*(view.hand or ()), *(played for _seat, played in view.plays)}
    if any(deck.suit(other) == deck.suit(card) and deck.beats(other, card) for other in unseen):
        advice = _("Try the %(card)s, though a higher one is still out.")
    else:
        advice = _("Try the %(card)s: nobody else has a higher one.")
    own_leads = [number for number, trick in enumerate(_tricks(table)) if trick[0].seat == table.seat]
    if not own_leads:
        opening = _("Whoever wins a book leads to the next.") if view.plays else _("You lead to the first book.")
        return f"{opening} {_LEADS[view.play_rule]} {advice}"
    # What may be led is said again only if it has changed since the learner's last lead.
    up_to_that_lead = view.plays[: own_leads[-1] * table.rules.players + 1]
    if view.play_rule is PlayRule.LEAD_NO_TRUMP or any(deck.is_trump(played) for _seat, played in up_to_that_lead):
        return advice
    return f"{_LEADS[view.play_rule]} {advice}"


def _void(table: TableView, card: Card) -> str:
    deck, best = table.rules.ranking, trick_winner(table.rules, table.game.trick)
    if deck.is_trump(card):
        if any(deck.suit(own) != deck.suit(led) for led, own in _wins(table)):
            return _("You have no %(suit)s, so you can trump again.")
        return _("You have no %(suit)s, so you can trump: a spade beats every other suit.")
    if table.rules.side_of(best.seat) == table.side:
        return _("You have no %(suit)s, so play anything. Your partner is winning, so there is no need to trump.")
    return _("You have no %(suit)s, so play anything. Only a spade could win.")


def _following(table: TableView, card: Card) -> str:
    deck, best = table.rules.ranking, trick_winner(table.rules, table.game.trick)
    if deck.beats(card, best.card):
        if any(own != led and deck.suit(own) == deck.suit(led) for led, own in _wins(table)):
            return _("Follow suit with %(suit)s. You can beat the %(best)s.")
        return _("The lead was in %(suit)s, so you must follow suit. The highest wins, and aces are high.")
    if table.rules.side_of(best.seat) == table.side:
        return _("Follow suit with %(suit)s. Your partner is winning, and their books count for you.")
    return _("Follow suit with %(suit)s. %(name)s is winning, so let this one go.")


def _tricks(table: TableView) -> list[SeatCards]:
    return list(finished_tricks(table.rules, table.game.plays))


def _wins(table: TableView) -> list[tuple[Card, Card]]:
    """The lead and the learner's card in each trick that they won. A way to win is explained until it has worked."""
    won = [(trick[0].card, trick_winner(table.rules, trick)) for trick in _tricks(table)]
    return [(led, card) for led, (seat, card) in won if seat == table.seat]
