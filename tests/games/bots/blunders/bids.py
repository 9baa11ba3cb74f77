"""Blunders in the bidding, blind or after a look."""

from games.bots.outlook import fair_share
from games.engine import LOOK, NIL, SPADES, SUITS, Bid, Say
from games.engine.actions import BLIND_NIL
from games.engine.cards import RANKS
from tests.games.bots.blunders.deals import dealt
from tests.games.bots.blunders.family import Family
from tests.games.bots.blunders.tables import PROMOTED, SOLO

FREE_PAIRS = ("classic", "jokers", "deuces-high", "six-player", "eight-player")
_SAFE_RANKS = tuple(map(RANKS.index, "468"))  # the most that a suit's lowest three cards may be


def top_trumps(rules):
    return rules.ranking.sorted(rules.ranking.of_suit(rules.pack, SPADES))


def safe_cards(rules, rng, size):
    """Nothing above a ten, low cards at the foot of each suit, and at most two small trumps."""
    deck = rules.ranking
    low = [card for card in rules.pack if deck.rank(card) <= RANKS.index("6" if deck.is_trump(card) else "T")]
    while True:
        cards = rng.sample(low, size)
        suits = [sorted(map(deck.rank, deck.of_suit(cards, suit))) for suit in SUITS]
        is_guarded = all(rank <= most for ranks in suits for rank, most in zip(ranks, _SAFE_RANKS, strict=False))
        if is_guarded and len(deck.of_suit(cards, SPADES)) <= 2:
            return cards


def safe_but_for(winners):
    def hands(rules, rng):
        cards = winners(rules, rng)
        return {0: [*cards, *safe_cards(rules, rng, rules.tricks_in_hand - len(cards))]}

    return hands


def one_winner(rules, rng):
    return [rng.choice((top_trumps(rules)[0], top_trumps(rules)[0], "KS", "AH", "AD", "AC"))]


def safe_opposite_a_strong_hand(rules, rng):
    strong = [*rng.sample(top_trumps(rules)[:6], 4), *rng.sample(("AH", "AD", "AC"), 2)]
    return {0: safe_cards(rules, rng, rules.tricks_in_hand), rules.partners_of(0)[0]: strong}


def the_top_trumps(rules, rng):
    return {0: top_trumps(rules)[: rng.randint(2, 5)]}


def is_free_to_go_nil(spot):
    return NIL in spot.legal_bids and not any(map(spot.bid_nil, spot.partners))


def partner_bid_big(spot):
    said = spot.view.said[spot.partner] if spot.view.said else None
    return is_free_to_go_nil(spot) and (said.sure if said else spot.contract(spot.side)) >= fair_share(spot.rules) + 1.5


def books_claimed(call):
    return call.sure if isinstance(call, Say) else call.tricks


def sure_trumps(spot):
    return spot.count.sure_tricks()


def may_bid_its_sure_trumps(spot):
    return spot.is_to_estimate or Bid(sure_trumps(spot)) in spot.legal_bids


def is_what_the_hand_is_worth(spot, bid):
    """No more than its trumps, aces and kings. Opposite a 9 it may hold back, but cannot go nil with a sure trump."""
    least = sure_trumps(spot) if spot.contract(spot.side) == 1 else 1
    return least <= bid.tricks <= 1 + sum(not spot.is_low(card, "Q") for card in spot.hand)


def far_ahead(spot):
    return spot.at_score(spot.rules.target - 100, 0)


FAMILIES = [
    Family(
        "bids no nil with the top trump",
        dealt((*FREE_PAIRS, "whiz", "suicide", "team", *SOLO), safe_but_for(lambda rules, _: top_trumps(rules)[:1])),
        lambda spot, call: call != NIL,
        absurd=True,
    ),
    Family(
        "bids no nil with the second and third of the jokers and high deuces",
        dealt(("jokers", "deuces-high", "team"), safe_but_for(lambda rules, _: top_trumps(rules)[1:3])),
        lambda spot, call: call != NIL,
        absurd=True,
    ),
    Family(
        "bids nil when it can pass its one winner",
        dealt(
            ("pass one", "pass one, jokers", "pass one, team", "pass one, six", "pass two, deuces"),
            safe_but_for(one_winner),
            is_free_to_go_nil,
        ),
        lambda spot, call: call == NIL,
    ),
    Family(
        "bids a safe nil opposite a big bid",
        dealt((*FREE_PAIRS, "whiz", "team"), safe_opposite_a_strong_hand, partner_bid_big, last=True),
        lambda spot, call: call == NIL,
    ),
    Family(
        "bids at least its sure trumps",
        dealt((*dict.fromkeys((*FREE_PAIRS, *PROMOTED)), "team", *SOLO), the_top_trumps, may_bid_its_sure_trumps),
        lambda spot, call: books_claimed(call) >= sure_trumps(spot),
        absurd=True,
    ),
    Family(
        "bids its own hand opposite a wild 1 or 9",
        dealt(("odd partner",), lambda rules, rng: {0: top_trumps(rules)[: rng.randint(1, 3)]}, last=True),
        is_what_the_hand_is_worth,
        absurd=True,
    ),
    Family(
        "bids a blind nil worth 200 with four cards to pass, at level scores",
        dealt(
            ("pass four", "pass four, jokers", "pass four, six"),
            condition=lambda spot: not spot.bid_nil(spot.partner),
            face_down=True,
        ),
        lambda spot, call: call == BLIND_NIL,
    ),
    Family(
        "looks where a blind nil is worth no more than nil",
        dealt(
            ("classic", "jokers", "six-player", "cutthroat"), change=lambda spot: spot.at_score(0, 250), face_down=True
        ),
        lambda spot, call: call == LOOK,
        absurd=True,
    ),
    Family(
        "does not gamble a big lead on a blind bid",
        dealt(("blind nil 200", "blind six", "solo"), change=far_ahead, face_down=True),
        lambda spot, call: call == LOOK,
        absurd=True,
    ),
]
