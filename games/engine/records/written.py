"""Hands of real cards, known only by their bids and tricks: whether they can have happened, and what they score."""

from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from games.engine.actions import BLIND_NIL, NIL, Bid, Say
from games.engine.bidding import bid_fault, blind_contracts, still_to_bid
from games.engine.ending import judge
from games.engine.errors import EngineError, IllegalAction
from games.engine.game import Game
from games.engine.hand import Bids, Hand, Phase, with_item
from games.engine.rules import Rules

RENEGE_TRICKS = 3


class ImpossibleHand(EngineError):
    """Bids or tricks that no deal could have led to."""


class Penalty(StrEnum):
    """For a renege."""

    TRICKS = "tricks"
    SET = "set"


class Renege(NamedTuple):
    side: int
    against: int  # the side that is given the tricks
    penalty: Penalty


class WrittenHand(NamedTuple):
    """By seat. A side's tricks may all be at one of its seats, with None at the others."""

    bids: Bids
    tricks: tuple[int | None, ...]
    renege: Renege | None = None


def bids_on_offer(game: Game, side: int) -> tuple[Bid, ...]:
    """What a seat of the side can bid in the next hand, lowest first. `check_bids` says which go together."""
    if game.bids_itself:
        return ()
    rules, may_be_blind = game.rules, game.may_bid_blind(side)
    is_whole_contract = rules.team_size == 1 or rules.bidding in ("team", "suicide")
    least = max(rules.min_bid, int(bool(rules.nil)), rules.min_team_bid if is_whole_contract else 0)
    nils = [BLIND_NIL] * bool(may_be_blind and rules.blind_nil) + [NIL] * bool(rules.nil)
    return *nils, *map(Bid, range(least, rules.tricks_in_hand + 1)), *(blind_contracts(rules) if may_be_blind else ())


def check_bids(game: Game, bids: Bids) -> None:
    """For the next hand, whoever dealt it."""
    rules = game.rules
    if len(bids) != rules.players:
        raise ImpossibleHand(f"Give a bid for each of the {rules.players} players, not {len(bids)}.")
    if game.bids_itself:
        if any(bids):
            raise ImpossibleHand("The first hand bids itself, so it has no bids.")
        return
    for side in range(rules.sides):
        _check_side_bids(game, bids, side)
    if rules.bidding in ("mirror", "whiz"):
        _check_trumps_bid(rules, bids)


def _check_side_bids(game: Game, bids: Bids, side: int) -> None:
    """They are made again, in an order that is legal if any is: nils, then a blind contract, then numbers."""
    rules, blank = game.rules, (None,) * game.rules.players
    made = {seat: bid for seat in rules.seats_of(side) if (bid := bids[seat])}
    hand = Hand(0, Phase.BIDDING, None, ((),) * rules.players, frozenset(), blank, (0,) * rules.players, said=blank)
    for seat, bid in sorted(made.items(), key=lambda item: (not item[1].nil, not item[1].blind)):
        if not still_to_bid(rules, hand.bids, seat):
            raise IllegalAction(seat, "cannot bid: a partner has bid for the side")
        hand = replace(
            hand,
            held=with_item(hand.held, seat, ("AS",) * bid.tricks),  # for the games in which one bids one's trumps
            face_down=frozenset(other for other in rules.seats_of(side) if bid.blind and not hand.bids[other]),
            said=with_item(hand.said, seat, None if bid.nil or bid.blind else Say(0)),
        )
        if fault := bid_fault(rules, hand, seat, bid):
            raise IllegalAction(seat, fault)
        if bid.blind and not game.may_bid_blind(side):
            raise IllegalAction(seat, f"cannot bid blind without being {rules.blind_behind} points behind")
        hand = replace(hand, bids=with_item(hand.bids, seat, bid))
    for seat in rules.seats_of(side):
        if still_to_bid(rules, hand.bids, seat):
            raise IllegalAction(seat, "must bid")


def _check_trumps_bid(rules: Rules, bids: Bids) -> None:
    trumps, total = sum(map(rules.ranking.is_trump, rules.pack)), sum(bid.tricks for bid in bids if bid)
    some_are_unbid = rules.drafts or (rules.bidding == "whiz" and any(bid and bid.nil for bid in bids))
    if total > trumps or (total < trumps and not some_are_unbid):
        raise ImpossibleHand(f"Each player bids their trumps, of which there are {trumps}. These bids come to {total}.")


def check_tricks(rules: Rules, hand: WrittenHand) -> None:
    if len(hand.tricks) != rules.players:
        raise ImpossibleHand(f"Give the tricks of each of the {rules.players} players, not {len(hand.tricks)}.")
    for seat, taken in enumerate(hand.tricks):
        side = rules.seats_of(rules.side_of(seat))
        if taken is None and any((bid := hand.bids[other]) and bid.nil for other in side):
            raise IllegalAction(seat, "needs a count of their own tricks, as their side bid nil")
        if all(hand.tricks[other] is None for other in side):
            raise IllegalAction(seat, "needs a count of tricks")
        if taken is not None and taken < 0:
            raise IllegalAction(seat, "cannot take fewer than 0 tricks")
    if (total := sum(filter(None, hand.tricks))) != rules.tricks_in_hand:
        raise ImpossibleHand(f"The tricks add up to {total}, but a hand has {rules.tricks_in_hand}.")
    if hand.renege:
        _check_renege(rules, hand, hand.renege)


def _check_renege(rules: Rules, hand: WrittenHand, renege: Renege) -> None:
    if renege.side == renege.against or not {renege.side, renege.against} <= set(range(rules.sides)):
        raise ImpossibleHand("A renege is by one side, against another.")
    if not _not_nil(rules, hand.bids, renege.side):
        raise ImpossibleHand("A side that bid only nil has no contract to pay for a renege with. Adjust its score.")


def with_hand(game: Game, hand: WrittenHand) -> Game:
    """Nothing is checked, so that a hand still scores as it was played after one before it has been corrected."""
    taken = tuple(count or 0 for count in hand.tricks)
    if hand.renege is None:
        return game.scored(hand.bids, taken)
    if hand.renege.penalty is Penalty.SET:
        return game.scored(hand.bids, taken, penalised=hand.renege.side)
    return game.scored(hand.bids, _handed_over(game.rules, hand.bids, taken, hand.renege))


def _handed_over(rules: Rules, bids: Bids, tricks: tuple[int, ...], renege: Renege) -> tuple[int, ...]:
    """As many of the three as the side has. They neither mend a nil nor break one."""
    after, given = list(tricks), 0
    for seat in _not_nil(rules, bids, renege.side):
        share = min(RENEGE_TRICKS - given, after[seat])
        after[seat] -= share
        given += share
    for seat in _not_nil(rules, bids, renege.against)[:1]:
        after[seat] += given
    return tuple(after)


def _not_nil(rules: Rules, bids: Bids, side: int) -> list[int]:
    return [seat for seat in rules.seats_of(side) if not ((bid := bids[seat]) and bid.nil)]


def with_adjustment(game: Game, side: int, points: int) -> Game:
    """The ending is judged afresh, so it can win a game or reopen one. No hand's own points change."""
    if not game.sheet:
        totals = with_item(game.start.totals, side, game.start.totals[side] + points)
        return replace(game, start=game.start._replace(totals=totals))
    *earlier, last = game.sheet
    score = replace(last.sides[side], total=last.sides[side].total + points)
    sheet = (*earlier, replace(last, sides=with_item(last.sides, side, score)))
    return replace(game, sheet=sheet, outcome=judge(game.rules, sheet))
