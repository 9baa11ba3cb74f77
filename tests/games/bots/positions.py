"""Positions to put to a bot: written out by hand, or met in seeded games."""

from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random

from games.bots.easy import easy_bot
from games.bots.levels import choose_action
from games.bots.yardstick import random_bot
from games.engine.actions import NIL, Bid, parse_bid, parse_estimate
from games.engine.cards import parse_cards
from games.engine.game import Game, Standing
from games.engine.hand import Hand, Phase, SeatCard, with_item
from games.engine.presets import parse_rules
from games.engine.tricks import trick_winner
from games.engine.view import seat_view
from tests.games.bots.table import turns


def position(
    hand, bids, trick="", earlier="", tricks=None, totals=None, bags=None, phase=Phase.PLAYING, said="", **options
):
    """Seat 0's view on its turn. `bids` is by seat, with `-` for none; `trick` is the cards played ahead of it.

    `earlier` is whole tricks, each written from seat 0 round. A `hand` of None is face down.
    `said` has the estimates of team bidding, by seat.
    """
    rules = parse_rules(options)
    seats, zeros = rules.players, (0,) * rules.sides
    on_table = parse_cards(trick)
    plays = [SeatCard(index % seats, card) for index, card in enumerate(parse_cards(earlier))]
    plays += [SeatCard(seats - len(on_table) + index, card) for index, card in enumerate(on_table)]
    cards = rules.ranking.sorted(parse_cards(hand)) if hand else rules.pack[: rules.tricks_in_hand]
    state = Hand(
        dealer=0,
        phase=phase,
        to_act=0,
        held=tuple(cards[seat >= seats - len(on_table) :] for seat in range(seats)),  # only the sizes are seen
        face_down=frozenset() if hand else frozenset(range(seats)),
        bids=tuple(None if call == "-" else parse_bid(call) for call in bids.split()),
        tricks=tricks or (0,) * seats,
        plays=tuple(plays),
        broken=bool(earlier),
        said=tuple(None if call == "-" else parse_estimate(call) for call in said.split()),
    )
    return seat_view(Game(rules, Standing(totals or zeros, bags or zeros), hand=state), 0)


def choice(view, level="medium"):
    return str(choose_action(level, view, Random(0)))


def plays(hand, bids, level="medium", **details):
    return choice(position(hand, bids, **details), level).removeprefix("play ")


def calls(hand, bids="- - - -", level="medium", **details):
    return choice(position(hand, bids, phase=Phase.BIDDING, **details), level).removeprefix("bid ")


_DEALS = {"classic": 220, "deuces-high": 40, "jokers": 40, "six-player": 15}


@cache
def _views(phase):
    """From first hands with easy's bids and random cards, which reach positions that good play avoids."""
    if phase is not None:
        return [view for view in _views(None) if view.phase is phase]

    def player(view, rng):
        return (random_bot if view.phase is Phase.PLAYING else easy_bot)(view, rng)

    return [
        view
        for preset, deals in _DEALS.items()
        for seed in range(deals)
        for _, view, _ in turns(parse_rules(preset), [player] * 3, f"{preset} {seed}", hands=1)
        if view.hand and len(view.legal) > 1
    ]


def _rebid(view, rng):
    """The same cards under other bids: contracts made, open or lost, and half the time a nil."""
    reach = rng.choice((0, 2, 4, 7))
    bids = tuple(Bid(max(1, taken + rng.randint(-1, reach))) for taken in view.tricks)
    return replace(view, bids=with_item(bids, rng.randrange(len(bids)), NIL) if rng.random() < 0.5 else bids)


@cache
def _card_positions():
    rng = Random(0)
    return [_rebid(view, rng) for view in _views(Phase.PLAYING) for _ in range(5)]


def met(condition, phase=Phase.PLAYING):
    """Generated positions of one kind, in each of which the seat has a choice."""
    views = _card_positions() if phase is Phase.PLAYING else _views(phase)
    found = list(islice(filter(condition, views), 400))
    assert len(found) >= 25, f"only {len(found)} positions of this kind"
    return found


def under(view, **options):
    return replace(view, rules=replace(view.rules, **options))


def at_score(view, ours, theirs):
    side = view.rules.side_of(view.seat)
    return replace(view, totals=tuple(ours if other == side else theirs for other in range(view.rules.sides)))


def card_chosen(view, level="medium"):
    return choose_action(level, view, Random(0)).card


def partner(view):
    return view.rules.partners_of(view.seat)[0]


def on_nil(view, seat):
    return view.bids[seat].nil and not view.tricks[seat]


def no_nils(view):
    return not any(bid.nil for bid in view.bids)


def holder(view):
    """The seat that is winning the trick, if it has been led."""
    return trick_winner(view.rules, view.trick).seat if view.trick else None


def plays_last(view):
    return len(view.trick) == view.rules.players - 1


def winners(view):
    best = trick_winner(view.rules, view.trick).card
    return [action.card for action in view.legal if view.rules.ranking.beats(action.card, best)]


def can_win_or_lose(view):
    return bool(view.trick) and 0 < len(winners(view)) < len(view.legal)


def wins(view, level="medium"):
    return card_chosen(view, level) in winners(view)


def needs(view, side=None):
    seats = view.rules.seats_of(view.rules.side_of(view.seat) if side is None else side)
    return sum(view.bids[seat].tricks - view.tricks[seat] for seat in seats if not view.bids[seat].nil)


def short_of_tricks(view):
    """The contract is open, and the trumps in hand could not make it by themselves."""
    return sum(map(view.rules.ranking.is_trump, view.hand)) < needs(view) <= len(view.hand)
