"""Rules in words, made from the same definitions that the engine plays."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _, gettext_lazy, ngettext

from games.engine import PRESETS, Rules, nearest_preset
from games.engine.deck import decks_for
from games.tables.terms import Terms
from games.tables.wording.cards import card_name

# For each preset, in the order in which they are offered: a title, and the game in a line.
PRESET_WORDS: dict[str, tuple[Any, Any]] = {
    "classic": (gettext_lazy("Classic"), gettext_lazy("Partners, nil and blind nil, first to 500.")),
    "jjd": (
        gettext_lazy("Joker-Joker-Deuce"),
        gettext_lazy("Jokers and the 2♠ on top. Partners bid together, board is 4, no nil."),
    ),
    "quick": (gettext_lazy("Quick"), gettext_lazy("First to 250, or the best score after four hands.")),
    "deuces-high": (gettext_lazy("Deuces High"), gettext_lazy("The four twos are the top trumps.")),
    "tournament": (gettext_lazy("Tournament"), gettext_lazy("First to 300, or the best score after seven hands.")),
    "jokers": (gettext_lazy("Jokers"), gettext_lazy("Two jokers are the top trumps.")),
    "jjdd": (
        gettext_lazy("Joker-Joker-Deuce-Deuce"),
        gettext_lazy("Jokers and two deuces on top, no nil, blind six, to 350."),
    ),
    "blind-nil-200": (
        gettext_lazy("Blind Nil 200"),
        gettext_lazy("A big blind nil for a side behind, with two cards passed."),
    ),
    "mirror": (gettext_lazy("Mirror"), gettext_lazy("Your bid is the number of spades that you hold.")),
    "whiz": (gettext_lazy("Whiz"), gettext_lazy("Bid the number of spades that you hold, or nil.")),
    "suicide": (gettext_lazy("Suicide"), gettext_lazy("One of each pair has to bid nil.")),
    "solo": (gettext_lazy("No partners"), gettext_lazy("Four players, each alone, to 300.")),
    "two-player": (gettext_lazy("Two players"), gettext_lazy("Draft your hand from the stock, to 300.")),
    "cutthroat": (gettext_lazy("Cutthroat"), gettext_lazy("Three players, each alone, with 17 cards.")),
    "five-player": (gettext_lazy("Five players"), gettext_lazy("Each alone with 10 cards, to 200.")),
    "six-player": (gettext_lazy("Six players"), gettext_lazy("Three pairs and two decks.")),
    "seven-player": (gettext_lazy("Seven players"), gettext_lazy("Each alone with two decks, to 200.")),
    "eight-player": (gettext_lazy("Eight players"), gettext_lazy("Four pairs and two decks, to 300.")),
}

BOT_LEVELS = {
    "easy": gettext_lazy("Easy bot"),
    "medium": gettext_lazy("Medium bot"),
    "hard": gettext_lazy("Hard bot"),
    "expert": gettext_lazy("Expert bot"),
}

CLOCKS = {
    0: gettext_lazy("No clock"),
    15: gettext_lazy("15 seconds"),
    30: gettext_lazy("30 seconds"),
    60: gettext_lazy("1 minute"),
    120: gettext_lazy("2 minutes"),
}


def rules_title(rules: Rules) -> str:
    preset = nearest_preset(rules)
    title = str(PRESET_WORDS[preset][0])
    return title if rules == PRESETS[preset] else _("%(preset)s with house rules") % {"preset": title}


def table_title(rules: Rules, terms: Terms, rules_name: str = "") -> str:
    """A rated game's rules are the site's own, so none of them is a house rule."""
    if terms.rated:
        return _("Rated · %(preset)s") % {"preset": PRESET_WORDS[nearest_preset(rules)][0]}
    return rules_name or rules_title(rules)


def differences(rules: Rules) -> list[str]:
    """The sentences that classic Spades does not share."""
    classic = describe(Rules())
    return [sentence for sentence in describe(rules) if sentence not in classic]


def describe(rules: Rules) -> list[str]:
    """The rules in force, a sentence each."""
    values = {**rules.options(), "sides": rules.sides, "cards": rules.tricks_in_hand}
    topics = (_table, _trumps, _playing, _bidding, _nils, _scoring, _bags, _ending)
    return [sentence % values for topic in topics for sentence in topic(rules) if sentence]


def _table(rules: Rules) -> Iterator[str]:
    yield {
        1: _("%(players)d play, each alone, with %(cards)d cards each."),
        2: _("%(players)d play in pairs, with %(cards)d cards each."),
        3: _("%(players)d play in teams of three, with %(cards)d cards each."),
    }[rules.team_size]
    if rules.drafts:
        yield _("Hands are drafted: keep the top card and lose the next, or drop it and take the next.")
    if decks_for(rules.players) == 2:
        yield _("Two decks are used. Of two identical cards in a book, the later wins.")
    if left_out := Counter(rules.ranking.cards * decks_for(rules.players)) - Counter(rules.pack):
        cards = sorted(left_out.elements(), key=rules.ranking.rank)
        yield _("Taken out of the deck: %(cards)s.") % {"cards": ", ".join(map(card_name, cards))}


def _trumps(rules: Rules) -> Iterator[str]:
    if rules.ranking.promoted:
        top = ", ".join(map(card_name, (*rules.ranking.promoted, "AS")))
        yield _("The top trumps, highest first: %(top)s. They all count as spades.") % {"top": top}
    else:
        yield _("Spades are trumps, and the ace is high.")


def _playing(rules: Rules) -> Iterator[str]:
    yield {
        "high-bid": _("The highest bidder leads first."),
        "low-club": _("Whoever has the lowest club leads it."),
        "all-low-clubs": _("Everyone plays their lowest club to the first book. With none, play anything but a spade."),
    }.get(rules.opening_lead, "")
    yield "" if rules.first_trick_trumps else _("No spade may be played to the first book, unless you have no choice.")
    at_once = rules.spades_lead == "any"
    yield _("Spades may be led at any time.") if at_once else _("Spades may not be led until they are broken.")


def _bidding(rules: Rules) -> Iterator[str]:
    yield {
        "mirror": _("You must bid the number of trumps that you hold."),
        "whiz": _("You bid the number of trumps that you hold, or nil."),
        "suicide": _("Exactly one of each pair bids nil."),
        "team": _("Partners bid together: each says what they have, and then one bids for both."),
    }.get(rules.bidding, "")
    yield _("Board is %(min_team_bid)d: a side must bid at least that.") if rules.min_team_bid else ""
    yield _("A player who bids a number must bid at least %(min_bid)d.") if rules.min_bid else ""
    yield {
        "no-trumps": _("A player with no spades may call a misdeal."),
        "no-trumps-or-no-faces": _("A player with no spades, or with nothing above a 10, may call a misdeal."),
    }.get(rules.misdeal, "")
    yield _("The first hand bids itself: no bids, and 10 points a book.") if rules.first_hand_bids_itself else ""


def _nils(rules: Rules) -> Iterator[str]:
    yield _("Nil wins or loses %(nil)d.") if rules.nil else _no_nil(rules)
    yield _("Blind nil wins or loses %(blind_nil)d.") if rules.blind_nil else _("There is no blind nil.")
    if rules.blind_six and rules.blind_from == rules.blind_to:
        yield _("A pair may bid blind %(blind_from)d, for double points.")
    elif rules.blind_six:
        yield _("A pair may bid blind, from %(blind_from)d to %(blind_to)d, for double points.")
    if rules.blind_behind and (rules.blind_nil or rules.blind_six):
        yield _("Only a side %(blind_behind)d or more behind may bid blind.")
    if rules.nil and rules.nil_pass:
        yield ngettext(
            "A nil bidder swaps %(nil_pass)d card with their partner.",
            "A nil bidder swaps %(nil_pass)d cards with their partner.",
            rules.nil_pass,
        )
    if rules.blind_nil and rules.blind_nil_pass:
        yield ngettext(
            "A blind nil bidder swaps %(blind_nil_pass)d card with their partner.",
            "A blind nil bidder swaps %(blind_nil_pass)d cards with their partner.",
            rules.blind_nil_pass,
        )
    if rules.nil:
        yield {
            "bags": _("A failed nil's books are bags, and do not help the contract."),
            "help": _("A failed nil's books count toward the contract."),
            "ignored": _("A failed nil's books count for nothing."),
        }[rules.failed_nil_tricks]


def _no_nil(rules: Rules) -> str:
    return _("There is no nil.") if rules.min_bid or rules.bids_as_team else _("There is no nil, but you may bid 0.")


def _scoring(rules: Rules) -> Iterator[str]:
    yield _("A contract made scores 10 a book bid.")
    yield _("A set costs %(set_penalty)d a book bid.") if rules.set_penalty else _("A set scores nothing.")
    if rules.ten_for_200:
        yield _("A contract of 10 or more scores %(ten_points)d.")
        yield "" if rules.ten_set_points is None else _("Being set on 10 or more costs %(ten_set_points)d.")
    yield _("A Boston, which is taking every book, scores %(boston)d more.") if rules.boston else ""


def _bags(rules: Rules) -> Iterator[str]:
    if rules.bag_value < 0:
        yield _("Each extra book is a sandbag, and costs %(points)d.") % {"points": -rules.bag_value}
    elif rules.bag_value:
        yield _("Each extra book is a sandbag, and scores %(bag_value)d.")
    else:
        yield _("Each extra book is a sandbag, and scores nothing.")
    if not (rules.bag_limit and rules.bag_penalty):
        yield _("There is no penalty for piling up bags.")
    elif rules.bags_reset:
        yield _("When bags reach %(bag_limit)d they cost %(bag_penalty)d, and the count goes back to 0.")
    else:
        yield _("Each time that bags reach %(bag_limit)d, they cost %(bag_penalty)d.")


def _ending(rules: Rules) -> Iterator[str]:
    if rules.fixed_hands:
        yield _("Hands played: exactly %(fixed_hands)d, each scored as if from zero. The game can end in a tie.")
        return
    yield _("The game ends when a side reaches %(target)d, and the highest score wins.")
    yield _("It also ends when a side sinks to %(floor)d.") if rules.floor is not None else ""
    yield _("It also ends after hand %(max_hands)d.") if rules.max_hands else ""
    if sets := rules.max_sets:
        yield ngettext(
            "A side that is set %(max_sets)d time loses.", "A side that is set %(max_sets)d times loses.", sets
        )
    if sets := rules.sets_in_a_row:
        yield ngettext("A side that is set loses.", "A side that is set %(sets_in_a_row)d hands in a row loses.", sets)
    if least := rules.first_hand_least:
        yield ngettext(
            "A side that takes no book in the first hand loses.",
            "A side that takes fewer than %(first_hand_least)d books in the first hand loses.",
            least,
        )
    yield _("A side that runs a Boston, taking every book, wins the game at once.") if rules.boston_wins else ""
