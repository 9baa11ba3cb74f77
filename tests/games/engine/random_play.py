"""Games played by chance, and the same every time for a seed."""

from collections import deque
from itertools import islice
from random import Random
from typing import NamedTuple

from games.engine.actions import MISDEAL, Action
from games.engine.game import Game
from games.engine.hand import Deal
from games.engine.records.record import write_record
from games.engine.records.shuffle import deal_for


class Step(NamedTuple):
    """A deal or a seat's action, and the game after it."""

    game: Game
    deal: Deal | None = None
    seat: int | None = None
    action: Action | None = None


def walk(rules, seed, hands=2):
    """Every step until the game ends or `hands` hands are scored. Looks come out of turn too."""
    chance, game = Random(seed), Game.new(rules)
    while not game.outcome and len(game.sheet) < hands:
        if game.awaits_deal:
            deal = deal_for(rules, str(seed).encode(), game.deals_done)
            game = game.deal(deal)
            yield Step(game, deal)
            continue
        seat = game.to_act
        if game.hand.face_down and chance.random() < 0.3:
            seat = chance.choice(sorted(game.hand.face_down))
        actions = game.legal_actions(seat)
        assert actions, f"Seat {seat} has no move in {game}"
        # Nil is listed first, and would be rare among all the numbers.
        action = actions[0] if chance.random() < 0.25 else chance.choice(actions)
        if MISDEAL in actions and chance.random() < 0.5:
            action = MISDEAL
        game = game.act(seat, action)
        yield Step(game, None, seat, action)


def random_game(rules, seed, steps=None, hands=2):
    """The game at the end of a walk, or after its first `steps` steps."""
    return deque(islice(walk(rules, seed, hands), steps), maxlen=1)[0].game


def random_record(rules, seed, steps=None, hands=2):
    """The record of the same `random_game`."""
    played = []
    for step in islice(walk(rules, seed, hands), steps):
        if step.deal:
            played.append((step.deal, []))
        else:
            played[-1][1].append((step.seat, step.action))
    return write_record(rules, played)
