"""A seat view in the kernel's terms. Nothing else gets in, so no search can depend on a hidden card."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from games.bots.counting import Count
from games.bots.judging import expected_tricks
from games.bots.outlook import fair_share
from games.bots.position import Position
from games.bots.search.kernel import layout
from games.bots.search.kernel.game import own_share
from games.bots.search.kernel.layout import NEVER, NO_BID, NOT_YET, Array, State, Table
from games.bots.search.options import unsupported
from games.bots.talk.estimates import believed
from games.engine import SUITS, Card, Phase, Rules, Say, SeatView, contract_of
from games.engine.bidding import still_to_bid
from games.engine.ending import sets_running, times_set
from games.engine.passing import parcels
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
    if unknown := unsupported(rules):
        raise ValueError(f"The kernel does not play {', '.join(sorted(unknown))}")
    table = np.zeros(1, layout.TABLE)[0]
    for name in _AS_THEY_ARE.split():
        table[name] = getattr(rules, name)
    table["tricks"], table["dealer"], table["bids_itself"] = rules.tricks_in_hand, dealer, bids_itself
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
        table["mates"][seat] = sum(1 << partner for partner in rules.partners_of(seat))
    return table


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
    if view.phase is Phase.PLAYING:
        known["to_act"] = view.plays[0].seat if view.plays else view.to_act

    pack = Pack(rules)
    placed: list[list[int]] = [[] for _ in range(rules.players + 1)]
    placed[seat] = [pack.take(card) for card in view.hand or ()]
    own = dict(zip(view.hand or (), placed[seat], strict=True))
    plays = [pack.take(card) for _player, card in view.plays]
    room = [*view.cards_held, len(rules.pack) - rules.players * rules.tricks_in_hand]
    room[seat] -= len(placed[seat])
    for holder, card in _known_elsewhere(view):
        placed[holder].append(pack.take(card))
        room[holder] -= 1
    for (player, _card), number in zip(view.plays, plays, strict=True):
        placed[player].append(number)
    known["held"][: rules.players + 1] = [masks(cards) for cards in placed]

    swapped = {parcel.giver for parcel in parcels(rules, view.bids, view.dealer)} if view.cards_passed else set()
    heard = {other for other, bid in enumerate(view.bids) if bid and not bid.blind}
    bidders = heard.union(other for other, said in enumerate(view.said) if said) - {seat, *swapped}
    hidden, holders = np.array(pack.take_the_rest(), np.int64), np.repeat(np.arange(len(room)), room)
    if len(hidden) != len(holders):
        raise ValueError("The unseen cards do not fill the other hands")
    return Knowledge(
        table, known, hidden, holders, np.array(plays, np.int64), own, sum(1 << other for other in bidders)
    )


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
