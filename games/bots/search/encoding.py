"""A seat view in the kernel's terms. Nothing else gets in, so no search can depend on a hidden card."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from games.bots.counting import Count
from games.bots.judging import expected_tricks
from games.bots.outlook import fair_share
from games.bots.position import Position
from games.bots.search.kernel import layout
from games.bots.search.kernel.endgame import MOST_SEATS, SOLVED_TRICKS
from games.bots.search.kernel.game import own_share
from games.bots.search.kernel.layout import NEVER, NO_BID, NOT_YET, Array, State, Table
from games.bots.search.options import unsupported
from games.bots.talk.estimates import believed
from games.engine import SUITS, Card, Phase, Rules, Say, SeatView, contract_of
from games.engine.bidding import still_to_bid
from games.engine.ending import sets_running, times_set
from games.engine.passing import open_parcel, parcels
from games.engine.rules import HAND_LIMIT

_BIDDING = {"free": layout.FREE, "mirror": layout.MIRROR, "whiz": layout.WHIZ, "suicide": layout.SUICIDE}
_FAILED_NIL = {"bags": layout.AS_BAGS, "help": layout.HELP, "ignored": layout.IGNORED}
_OPENING = {
    "dealers-left": layout.DEALERS_LEFT,
    "high-bid": layout.HIGH_BID,
    "low-club": layout.LOW_CLUB,
    "all-low-clubs": layout.ALL_LOW_CLUBS,
}
_AS_THEY_ARE = """players sides team_size min_team_bid min_bid nil blind_nil nil_pass blind_nil_pass set_penalty
    ten_for_200 ten_points bag_limit bag_penalty bag_value bags_reset boston boston_wins"""
_USUAL_FOR_A_TRICK = 9, 8.5, 18  # as in the classic game. A search measures them for its own rules
_DEAR_BAG = -4  # the policy knows only free bags and those that cost about 10. From this value down, they are nearer 10


class Pack:
    """Hands out the pack's cards as the kernel's numbers, each copy once."""

    def __init__(self, rules: Rules) -> None:
        self.deck = rules.ranking
        self.left = Counter(rules.pack)

    def take(self, card: Card) -> int:
        if self.left[card] < 1:
            raise ValueError(f"The pack has no more of {card}")
        self.left[card] -= 1
        return SUITS.index(self.deck.suit(card)) << 6 | 2 * self.deck.rank(card) + self.left[card]

    def take_the_rest(self) -> list[int]:
        return [self.take(card) for card in list(self.left.elements())]


@dataclass(frozen=True)
class Knowledge:
    table: Table
    known: State  # before the first lead, holding only the cards whose place is known
    hidden: Array
    holders: Array  # a seat for each hidden card, in no order
    plays: Array
    own: dict[Card, int]
    open_bidders: int  # a mask of the other seats whose bids tell of the cards that they now hold


def masks(cards: Iterable[int]) -> list[int]:
    suits = [0] * layout.SUITS
    for card in cards:
        suits[card >> 6] |= 1 << (card & 63)
    return suits


def table_for(rules: Rules, dealer: int, bids_itself: bool = False) -> Table:
    """At the start of a game."""
    table = _table_under(rules, bids_itself).copy()[0]
    table["dealer"] = dealer
    return table


@lru_cache(maxsize=256)
def _table_under(rules: Rules, bids_itself: bool) -> Array:
    if unknown := unsupported(rules):
        raise ValueError(f"The kernel does not play {', '.join(sorted(unknown))}")
    tables = np.zeros(1, layout.TABLE)
    table = tables[0]
    for name in _AS_THEY_ARE.split():
        table[name] = getattr(rules, name)
    table["tricks"], table["bids_itself"] = rules.tricks_in_hand, bids_itself
    table["solved"] = SOLVED_TRICKS if rules.sides == 2 and rules.players <= MOST_SEATS else 0
    table["usual"] = np.array(_USUAL_FOR_A_TRICK) * rules.tricks_in_hand / rules.sides
    table["as_team"] = rules.bids_as_team
    table["bidding"] = layout.FREE if rules.bids_as_team else _BIDDING[rules.bidding]
    table["failed_nil_tricks"] = _FAILED_NIL[rules.failed_nil_tricks]
    table["opening_lead"] = _OPENING[rules.opening_lead]
    table["first_trick_trumps"] = rules.first_trick_trumps and rules.opening_lead != "all-low-clubs"
    table["ten_set_points"] = NEVER if rules.ten_set_points is None else rules.ten_set_points
    table["may_lead_trumps"] = rules.spades_lead == "any"
    table["is_fixed"] = fixed = bool(rules.fixed_hands)
    table["hands_left"] = rules.fixed_hands or min(rules.max_hands or HAND_LIMIT, HAND_LIMIT)
    table["target"] = NEVER if fixed else rules.target
    table["floor"] = -NEVER if fixed or rules.floor is None else rules.floor
    table["max_sets"] = NEVER if fixed else rules.max_sets or NEVER
    table["sets_in_a_row"] = NEVER if fixed else rules.sets_in_a_row or NEVER
    table["first_hand_least"] = rules.first_hand_least if bids_itself and not fixed else 0
    no_penalty = fixed or not (rules.bag_limit and rules.bag_penalty)
    table["free_bags"] = -1 if bids_itself or (no_penalty and rules.bag_value > _DEAR_BAG) else 0
    table["pack"] = masks(Pack(rules).take_the_rest())
    for seat in range(rules.players):
        table["side_of"][seat] = rules.side_of(seat)
        table["across"][seat] = (seat + (rules.sides if rules.team_size > 1 else 2)) % rules.players
        table["mates"][seat] = sum(1 << partner for partner in rules.partners_of(seat))
    return tables


def fresh_state(table: Table) -> State:
    state = np.zeros(1, layout.STATE)[0]
    state["to_act"], state["tricks_left"] = (table["dealer"] + 1) % table["players"], table["tricks"]
    state["unplayed"], state["bids"] = table["pack"], NO_BID if table["bids_itself"] else NOT_YET
    state["said"] = NOT_YET
    if table["bids_itself"]:
        state["owed"] = table["tricks"] // 2 + 1  # so that the policy goes for tricks
    return state


def knowledge_of(view: SeatView) -> Knowledge:
    rules, seat = view.rules, view.seat
    assert seat is not None
    assert view.dealer is not None
    table = table_for(rules, view.dealer, bids_itself=view.phase is Phase.PLAYING and not any(view.bids))
    _note_score(table, view)
    known = fresh_state(table)
    _note_bids(known, view)
    if rules.bids_as_team:
        _note_talk(known, view)
    if view.phase is not Phase.BIDDING:
        known["to_act"] = view.plays[0].seat if view.plays else view.to_act
    if view.phase is Phase.PLAYING:
        table["nil_pass"] = 0  # a nil's hand is read as it now is

    pack = Pack(rules)
    placed: list[list[int]] = [[] for _ in range(rules.players + 1)]
    placed[seat] = [pack.take(card) for card in view.hand or ()]
    own = dict(zip(view.hand or (), placed[seat], strict=True))
    plays = [pack.take(card) for _player, card in view.plays]
    room = [*view.cards_held, len(rules.pack) - rules.players * rules.tricks_in_hand]
    room[seat] -= len(placed[seat])
    if view.phase is Phase.PASSING:  # the kernel hands each card over at once
        room[rules.partners_of(seat)[0]] += rules.players * rules.tricks_in_hand - sum(view.cards_held)
    for holder, card in _known_elsewhere(view):
        placed[holder].append(pack.take(card))
        room[holder] -= 1
    for (player, _card), number in zip(view.plays, plays, strict=True):
        placed[player].append(number)
    known["held"][: rules.players + 1] = [masks(cards) for cards in placed]

    if view.phase is Phase.PASSING:
        _note_passes(known, view)

    # Passing makes any nil's hand suit its bid, even a blind one's, and leaves its partner's roughly as it was.
    given = (parcel for parcel in parcels(rules, view.bids, view.dealer) if parcel.span.start < view.cards_passed)
    passed = {parcel.giver for parcel in given}
    heard = {other for other, bid in enumerate(view.bids) if bid and (not bid.blind or other in passed)}
    bidders = heard.union(other for other, said in enumerate(view.said) if said) - {seat}
    if rules.bidding in ("mirror", "whiz"):  # but it changes the number of their trumps
        bidders -= {*passed, *(partner for other in passed for partner in rules.partners_of(other))}
    hidden, holders = np.array(pack.take_the_rest(), np.int64), np.repeat(np.arange(len(room)), room)
    if len(hidden) != len(holders):
        raise ValueError("The unseen cards do not fill the other hands")
    return Knowledge(
        table, known, hidden, holders, np.array(plays, np.int64), own, sum(1 << other for other in bidders)
    )


def whole_pack(rules: Rules) -> tuple[Array, Array]:
    """Every card, and a seat for each."""
    cards = np.array(Pack(rules).take_the_rest(), np.int64)
    return cards, np.minimum(np.arange(len(cards)) // rules.tricks_in_hand, rules.players)


def _note_passes(state: State, view: SeatView) -> None:
    """How far the passing has come, and the latest card that each partner has passed in each suit."""
    assert view.seat is not None
    assert view.dealer is not None
    parcel = open_parcel(view.rules, view.bids, view.dealer, view.cards_passed)
    if not parcel or parcel.giver != view.seat:
        raise ValueError("It is not this seat's turn to pass")
    state["shaping"], state["shaped"] = layout.PASSING, view.cards_passed
    deck, (partner,) = view.rules.ranking, view.rules.partners_of(view.seat)
    for giver, cards in (view.seat, view.passed), (partner, view.received):
        for card in cards:
            state["last"][giver, SUITS.index(deck.suit(card))] = 64 * layout.THREW + 2 * deck.rank(card)


def _note_score(table: Table, view: SeatView) -> None:
    sides = view.rules.sides
    table["hands_left"] -= len(view.sheet)
    table["totals"][:sides] = view.totals
    table["bags"][:sides] = 0 if view.rules.fixed_hands else view.bags
    table["sets"][:sides] = [times_set(view.sheet, side) for side in range(sides)]
    table["sets_running"][:sides] = [sets_running(view.sheet, side) for side in range(sides)]
    probably_last = table["hands_left"] <= 1 or max(view.totals) >= view.rules.target - 60
    if probably_last and view.rules.bag_value > _DEAR_BAG:
        table["free_bags"] |= sum(1 << side for side in range(sides) if view.bags[side] + 4 < view.rules.bag_limit)


def _note_bids(state: State, view: SeatView) -> None:
    rules = view.rules
    for seat, bid in enumerate(view.bids):
        if bid:
            state["bids"][seat] = bid.tricks
            state["blind"] |= bid.blind << seat
            state["nil_bidders"] |= bid.nil << seat
        elif not still_to_bid(rules, view.bids, seat):
            state["bids"][seat] = NO_BID
    state["nils"] = state["nil_bidders"]
    state["owed"][: rules.sides] += [contract_of(rules, view.bids, side) for side in range(rules.sides)]


def _note_talk(state: State, view: SeatView) -> None:
    """The estimates, and each pair's contract shared between its two seats."""
    rules = view.rules
    own = fair_share(rules)
    if view.phase is Phase.BIDDING and view.hand:
        position = Position(view)
        own = expected_tricks(position, Count(position))
    for seat, said in enumerate(view.said):
        if said:
            state["said"][seat] = as_lone_bid(rules, said, 0 if seat == view.seat else own)
        elif state["nil_bidders"] >> seat & 1:
            state["said"][seat] = 0
    for seat, bid in enumerate(view.bids):
        (partner,) = rules.partners_of(seat)
        if bid and not bid.nil and not view.bids[partner]:
            share = own_share.py_func(bid.tricks, state["said"][seat], state["said"][partner])  # type: ignore[attr-defined]
            state["bids"][seat], state["bids"][partner] = share, bid.tricks - share


def as_lone_bid(rules: Rules, said: Say, listener: float = 0) -> int:
    """What a hand that gave this estimate would have bid alone. `listener` is what the hearer's own hand is worth."""
    return max(int(believed(rules, said, listener)), 1 if rules.nil else 0)


def _known_elsewhere(view: SeatView) -> Iterable[tuple[int, Card]]:
    """Cards discarded in the draft, and those passed to a partner who must still have them."""
    assert view.seat is not None
    yield from ((view.rules.players, card) for card in view.discarded)
    if view.passed:
        (partner,) = view.rules.partners_of(view.seat)
        own_bid = view.bids[view.seat]
        maybe_returned = view.received if own_bid and own_bid.nil else ()
        gone = Counter(maybe_returned) + Counter(card for player, card in view.plays if player == partner)
        yield from ((partner, card) for card in (Counter(view.passed) - gone).elements())
