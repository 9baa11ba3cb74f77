"""A form field for each option of the rules, and the groups in which they are shown."""

from itertools import permutations

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from games.tables.choosing.fields import Choice, Number, NumberOrNone

GROUPS = (
    (_("Players and cards"), "players team_size deck trim_suits misdeal"),
    (_("Bidding"), "bidding min_team_bid min_bid first_hand_bids_itself first_hand_least"),
    (_("Nil"), "nil nil_pass failed_nil_tricks"),
    (_("Blind bids"), "blind_nil blind_nil_pass blind_six blind_from blind_to blind_behind"),
    (_("Leading"), "opening_lead spades_lead first_trick_trumps"),
    (_("Scoring"), "set_penalty ten_for_200 ten_points ten_set_points boston"),
    (_("Sandbags"), "bag_value bag_limit bag_penalty bags_reset"),
    (_("Winning and losing"), "target floor max_hands max_sets sets_in_a_row boston_wins fixed_hands"),
)

_YES_NO = {"yes": _("Yes"), "no": _("No")}
_SUITS = {"C": _("Clubs"), "D": _("Diamonds"), "H": _("Hearts")}
_SUIT_ORDERS = {"".join(order): format_lazy("{}, {}, {}", *map(_SUITS.get, order)) for order in permutations(_SUITS)}


class OptionsForm(forms.Form):
    players = Choice(_("Players"), {str(count): count for count in range(2, 9)})
    team_size = Choice(_("Team size"), {"1": _("Each alone"), "2": _("Pairs"), "3": _("Threes")})
    deck = Choice(
        _("Deck"),
        {
            "standard": _("Standard"),
            "deuces-high": _("Deuces high"),
            "jokers": _("Jokers"),
            "joker-joker-deuce": _("Joker, joker, deuce"),
            "joker-joker-deuce-deuce": _("Joker, joker, deuce, deuce"),
        },
    )
    trim_suits = Choice(
        _("Low cards taken out"), _SUIT_ORDERS, _("The lowest come out in this order, until the deal is even.")
    )
    misdeal = Choice(
        _("Misdeal"),
        {
            "never": _("Never"),
            "no-trumps": _("With no spades"),
            "no-trumps-or-no-faces": _("With no spades, or no face cards"),
        },
        _("When you may throw in your hand. Aces and jokers count as face cards."),
    )

    bidding = Choice(
        _("Bidding"),
        {
            "free": _("Each alone"),
            "team": _("As a team"),
            "mirror": _("Mirror"),
            "whiz": _("Whiz"),
            "suicide": _("Suicide"),
        },
    )
    min_team_bid = Number(_("Board"), _("The least that a side may bid. 0: no board."), most=20)
    min_bid = Number(_("Least bid for one player"), _("Up to 2. It does not rule out nil."), most=2)
    first_hand_bids_itself = Choice(_("First hand bids itself"), _YES_NO, _("No bids, and 10 points a book."))
    first_hand_least = Number(
        _("Books needed in the first hand"), _("A side that takes fewer loses the game. 0: no such rule."), most=8
    )

    nil = Number(_("Nil"), _("Its value. 0 turns it off."))
    nil_pass = Number(_("Cards passed on nil"), most=4)
    failed_nil_tricks = Choice(
        _("A failed nil's books"),
        {"bags": _("Are bags"), "help": _("Help the partner's bid"), "ignored": _("Count for nothing")},
    )

    blind_nil = Number(_("Blind nil"), _("Many tables play 200. 0 turns it off."))
    blind_nil_pass = Number(_("Cards passed on blind nil"), most=4)
    blind_six = Choice(_("Blind team bids"), _YES_NO, _("Blind six, say: bid before looking, for double points."))
    blind_from = Number(_("Lowest blind bid"), least=6, most=13)
    blind_to = Number(_("Highest blind bid"), least=6, most=13)
    blind_behind = Number(_("Points behind to bid blind"), _("0: always open."))

    opening_lead = Choice(
        _("Opening lead"),
        {
            "dealers-left": _("Left of the dealer"),
            "high-bid": _("The high bidder"),
            "low-club": _("The lowest club"),
            "all-low-clubs": _("Everyone's lowest club"),
        },
    )
    spades_lead = Choice(_("Spades may be led"), {"broken": _("Once broken"), "any": _("At any time")})
    first_trick_trumps = Choice(_("Spades allowed on the first book"), _YES_NO)

    set_penalty = Number(_("Set penalty"), _("Points lost for each book bid."))
    ten_for_200 = Choice(_("Ten for 200"), _YES_NO, _("A bigger score for bidding and making 10 or more."))
    ten_points = Number(_("Points for making 10"))
    ten_set_points = NumberOrNone(_("Points lost when set on 10"), _("A number, or none for the usual penalty."))
    boston = Number(_("Boston bonus"), _("Extra points for taking every book."))

    bag_value = Number(_("Points for each bag"), _("From −10 to 1."), least=-10, most=1)
    bag_limit = Number(_("Bag limit"), _("0: bags are not counted."))
    bag_penalty = Number(_("Bag penalty"))
    bags_reset = Choice(_("Bags go back to 0 after a penalty"), _YES_NO, _("If not, the extra ones carry over."))

    target = Number(_("Target score"), least=1)
    floor = NumberOrNone(_("Floor"), _("Sinking to it ends the game: -200, say, or none."))
    max_hands = NumberOrNone(_("Most hands"), _("A number, or none."))
    max_sets = NumberOrNone(_("Set limit"), _("A side set this often loses. Or none."))
    sets_in_a_row = NumberOrNone(_("Sets in a row"), _("A side set this often back to back loses. Or none."))
    boston_wins = Choice(_("A Boston wins the game"), _YES_NO)
    fixed_hands = NumberOrNone(_("Fixed hands"), _("Exactly this many, each scored from zero. Or none."))
