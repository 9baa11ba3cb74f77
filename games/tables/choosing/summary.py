"""A game in one sentence, as someone would tell it across the table. `wording.rules.describe` has the rest."""

from django.utils.text import capfirst
from django.utils.translation import gettext as _, ngettext

from games.engine import Cards, Rules


def summary(rules: Rules) -> str:
    clauses = (_seats(rules), _deck(rules), *_nils(rules), _bidding(rules), _ending(rules), _bags(rules))
    *first, last = (clause % rules.options() for clause in clauses if clause)
    return str(capfirst(_("%(first)s, and %(last)s.") % {"first": ", ".join(first), "last": last}))


def top_cards(rules: Rules, count: int = 4) -> Cards:
    """The picture of a deck: its highest trumps, down to the ace at least."""
    return rules.ranking.sorted(rules.ranking.cards)[: max(count, len(rules.ranking.promoted) + 1)]


def _seats(rules: Rules) -> str:
    if rules.team_size == 2:
        return _("%(players)d play in pairs") if rules.players != 4 else ""
    return _("%(players)d play in threes") if rules.team_size == 3 else _("%(players)d play with no partners")


def _deck(rules: Rules) -> str:
    return {
        "standard": _("the ace of spades is high"),
        "deuces-high": _("all four deuces are high"),
        "jokers": _("the jokers are high"),
        "joker-joker-deuce": _("the jokers and the 2♠ are high"),
        "joker-joker-deuce-deuce": _("the jokers, 2♦ and 2♠ are high"),
    }[rules.deck]


def _nils(rules: Rules) -> tuple[str, str]:
    nil = _("you may go nil or blind nil") if rules.blind_nil else _("you may go nil")
    return nil if rules.nil else _("there is no nil"), _("a side may bid blind %(blind_from)d") * rules.blind_six


def _bidding(rules: Rules) -> str:
    way = {
        "free": _("everyone bids alone"),
        "team": _("partners bid together"),
        "mirror": _("you bid your spades"),
        "whiz": _("you bid your spades or nil"),
        "suicide": _("one of each pair must go nil"),
    }[rules.bidding]
    return f"{way}, {_('board is %(min_team_bid)d')}" if rules.min_team_bid else way


def _ending(rules: Rules) -> str:
    if rules.fixed_hands:
        return ngettext("the game is %(fixed_hands)d hand", "the game is %(fixed_hands)d hands", rules.fixed_hands)
    if hands := rules.max_hands:
        return ngettext("game is %(target)d or %(max_hands)d hand", "game is %(target)d or %(max_hands)d hands", hands)
    return _("game is %(target)d")


def _bags(rules: Rules) -> str:
    if limit := rules.bag_penalty and rules.bag_limit:
        return ngettext("%(bag_limit)d bag costs %(bag_penalty)d", "%(bag_limit)d bags cost %(bag_penalty)d", limit)
    return _("each bag scores %(bag_value)d") if rules.bag_value < 0 else _("bags cost nothing")
