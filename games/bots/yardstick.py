"""A player with no skill at all, to measure the others against."""

from random import Random

from games.engine import Action, SeatView


def random_bot(view: SeatView, rng: Random) -> Action:
    return rng.choice(view.legal)
