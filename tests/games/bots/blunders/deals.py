"""Where the positions come from: real deals, bid by medium and played by a mix of players.

Each deal is played once, and all the families look through it.
"""

from functools import cache
from itertools import chain
from random import Random

from games.bots.easy import easy_bot
from games.bots.medium import medium_bot
from games.engine import BLIND_SIX, LOOK, NIL, Bid, Deal, Game, Phase, Play, contract_of, seat_view
from games.engine.actions import BLIND_NIL, KEEP
from games.engine.cards import without
from games.engine.scoring import tricks_of
from tests.games.bots.blunders.spot import Spot
from tests.games.bots.blunders.tables import TABLES

ODD_SEAT = 0
_MOST_DEALS = 1000  # at a table
_FROM_A_DEAL = 3
_OTHER_BIDS = 3
_CARELESS = 0.3  # the share of random cards, which reach positions that good play avoids


def met(tables, condition, nil=False, change=None):
    """Turns to play a card. With `nil`, the weakest hand of each deal has bid it. `change` may set the score."""

    def spots(table, seed):
        found = _some(filter(condition, _played(table, seed, nil)), seed)
        return map(change, found) if change else found

    return _in_turn(tables, spots)


def passes(tables, condition, both=False):
    """Turns to pass the last card of a parcel, after a blind nil. With `both`, its partner has bid one too."""
    return _in_turn(tables, lambda table, seed: filter(condition, _passed(table, seed, both)))


def dealt(tables, hands=None, condition=None, change=None, last=False, face_down=False):
    """Seat 0's turns to bid. `hands` gives some cards for some seats, and `change` may refuse a position by None."""

    def spots(table, seed):
        found = filter(condition, _bid(table, seed, hands, last, face_down))
        return filter(None, map(change, found)) if change else found

    return _in_turn(tables, spots)


def _in_turn(tables, spots):
    def generate(seed):
        for number in range(_MOST_DEALS):
            for table in tables:
                yield from spots(table, f"{table} {seed} {number}")

    return generate


def _some(spots, seed):
    spots = list({spot.view.plays: spot for spot in spots}.values())
    return spots if len(spots) <= _FROM_A_DEAL else Random(seed).sample(spots, _FROM_A_DEAL)


def _deal(rules, rng, given=(), dealer=None):
    """Seats get the cards `given` them and the rest by chance. Two players get theirs by keeping every card."""
    given, rest, size = dict(given), rules.pack, rules.tricks_in_hand
    for card in chain(*given.values()):
        rest = without(rest, card)
    rest = rng.sample(rest, len(rest))
    held = [[*given.get(seat, ())] for seat in range(rules.players)]
    for cards in held:
        cards += [rest.pop() for _ in range(size - len(cards))]
    dealer = rng.randrange(rules.players) if dealer is None else dealer
    if rules.drafts:
        draws = zip(held[1 - dealer], rest[:size], held[dealer], rest[size:], strict=True)
        return Game.new(rules).deal(Deal(dealer, stock=tuple(chain(*draws))))
    return Game.new(rules).deal(Deal(dealer, tuple(map(tuple, held))))


def _turns(game, player):
    """Each game and view in which there is a choice."""
    while game.to_act is not None:
        view = seat_view(game, game.to_act)
        if len(view.legal) > 1:
            yield game, view
        game = game.act(view.seat, player(game, view) if len(view.legal) > 1 else view.legal[0])


@cache
def _played(table, seed, nil):
    rules, rng = TABLES[table], Random(f"{seed} {nil}")

    def strength(cards):
        return sum(rules.ranking.rank(card) ** 2 * (1 + 2 * rules.ranking.is_trump(card)) for card in cards)

    def player(game, view):
        is_odd = table == "odd partner" and view.seat == ODD_SEAT
        if view.phase is Phase.PLAYING:
            is_careless = rng.random() < _CARELESS and not (nil and view.bids[view.seat] in (NIL, BLIND_NIL))
            return rng.choice(view.legal) if is_odd or is_careless else easy_bot(view, rng)
        if view.phase is Phase.BIDDING:
            weakest = min(range(rules.players), key=lambda seat: strength(game.hand.held[seat]))
            script = [BLIND_SIX] if table == "blind six" and view.seat % 2 else []
            if nil and (is_odd if table == "odd partner" else view.seat == weakest):
                script += [BLIND_NIL, NIL] if table == "blind nil" else [NIL]
            script += [Bid(rng.choice((1, 9)))] * is_odd
            if scripted := [action for action in (*script, LOOK) if action in view.legal]:
                return scripted[0]
        return medium_bot(view, rng)

    spots = []
    for game, view in _turns(_deal(rules, rng), player):
        if view.phase is Phase.PLAYING:
            spot = Spot(table, view)
            if nil and not spot.nils:
                break
            for each in (spot, *_side_line(game, spot)):
                spots += [each, *_under_other_bids(each, rng)]
    return spots


def _under_other_bids(spot, rng):
    """Contracts that are nearer to made or lost. The cards were played without regard to the numbers bid."""
    rules = spot.rules
    if not (spot.is_last and spot.can_win_or_lose) or rules.bidding in ("mirror", "whiz"):
        return
    view, left = spot.view, spot.tricks_left
    numbers = {seat: bid.tricks for seat, bid in enumerate(view.bids) if bid and not bid.nil and not bid.blind}
    taken = {seat: view.tricks[seat] for seat in numbers}
    if rules.bids_as_team:
        taken = {seat: tricks_of(rules, view.tricks, rules.side_of(seat)) for seat in numbers}
    others = [{seat: bid + rng.randint(-1, 2) for seat, bid in numbers.items()} for _ in range(_OTHER_BIDS)]
    if left <= 7:
        # Every contract is made, or all but one, which needs each book that is left or one more.
        others += [taken, *({**taken, seat: taken[seat] + left + rng.randint(0, 1)} for seat in numbers)]
    for other in others:
        bids = [Bid(max(1, other[seat])) if seat in other else bid for seat, bid in enumerate(view.bids)]
        contracts = (contract_of(rules, bids, side) for side in range(rules.sides))
        if all(rules.min_team_bid <= contract <= rules.tricks_in_hand for contract in contracts):
            yield spot.changed(bids=tuple(bids))


def _side_line(game, spot):
    """The rest of the book, had a seat on nil gone over, or had the seat on its left led low at it."""
    if spot.seat in spot.nils and spot.follows and not spot.is_last:
        cards = spot.winners(spot.legal_cards)
    else:
        cards = spot.legal_cards if not spot.led and spot.yet_to_play[-1] in spot.nils else ()
    if not cards:
        return

    def lowest(game, view):
        return Play(spot.lowest(play.card for play in view.legal))

    for _, view in _turns(game.act(spot.seat, Play(spot.lowest(cards))), lowest):
        if view.tricks != spot.view.tricks:
            return
        yield Spot(spot.table, view)


@cache
def _passed(table, seed, both):
    rules, rng = TABLES[table], Random(seed)

    def player(game, view):
        if view.phase is Phase.PASSING:
            return rng.choice(view.legal)
        if view.hand is None:
            return BLIND_NIL if view.seat == 0 or (both and view.seat in rules.partners_of(0)) else LOOK
        return medium_bot(view, rng)

    spots = []
    for _, view in _turns(_deal(rules, rng), player):
        if view.phase is Phase.PLAYING:
            break
        if view.phase is Phase.PASSING and view.bids[0] == BLIND_NIL and len(view.passed) == rules.blind_nil_pass - 1:
            spots.append(Spot(table, view))
    return [spot for spot in spots if not both or spot.side == 0]


def _bid(table, seed, hands, last, face_down):
    rules, rng = TABLES[table], Random(seed)

    def player(game, view):
        if view.top_card:
            return KEEP
        if view.hand is None:
            return LOOK
        is_odd = table == "odd partner" and view.seat in rules.partners_of(0)
        return Bid(rng.choice((1, 9))) if is_odd else medium_bot(view, rng)

    game = _deal(rules, rng, hands(rules, rng) if hands else (), dealer=0 if last else None)
    for _, view in _turns(game, player):
        if view.phase in (Phase.PASSING, Phase.PLAYING):
            return
        if view.seat == 0 and view.phase is Phase.BIDDING and (view.hand is None) == face_down:
            yield Spot(table, view)
            return
