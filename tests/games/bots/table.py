"""Seeded games between bots."""

from random import Random

from games.engine.game import Game
from games.engine.records.shuffle import deal_for
from games.engine.view import seat_view


def turns(rules, bots, seed, hands=None, start=None):
    """Each (game, view, action) of a game between one bot a side. Returns the game as it ends."""
    game, rng = Game.new(rules, start), Random(seed)
    while game.outcome is None and len(game.sheet) != hands:
        if game.awaits_deal:
            game = game.deal(deal_for(rules, str(seed).encode(), game.deals_done))
        view = seat_view(game, game.to_act)
        action = bots[rules.side_of(view.seat)](view, rng)
        yield game, view, action
        game = game.act(view.seat, action)
    return game


def play(rules, bots, seed, hands=None):
    steps = turns(rules, bots, seed, hands)
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value


def duplicate(rules, bot, rival, deals, hands=None):
    """Each (side, game) of `bot` against `rival` on every other side, playing every side of the same deals."""
    for seed in range(deals):
        for side in range(rules.sides):
            bots = [bot if other == side else rival for other in range(rules.sides)]
            yield side, play(rules, bots, seed, hands)
