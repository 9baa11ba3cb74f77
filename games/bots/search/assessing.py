"""Judging a decision that has been made, from what its seat could see at the time."""

from random import Random
from typing import NamedTuple

from games.bots.manners import well_mannered
from games.bots.position import Position
from games.bots.search.choosing import shortlist
from games.bots.search.simulation import Simulation, Thinking
from games.engine import Action, Bid, Play, SeatView

_GLANCE, _FIRST_LOOK, _SECOND_LOOK = Thinking(6_000), Thinking(30_000), Thinking(150_000)
_WORTH_SAYING = 0.01  # of a win
_FEWEST_WORLDS = 30
_STANDARD_ERRORS = 3.5  # a game has hundreds of decisions, so two would call several sound ones mistakes


class Judgement(NamedTuple):
    """`chance` is that of the seat's side winning the game after the action, and `gain` is what `best` would add."""

    chance: float
    best: Action
    gain: float
    noise: float
    is_mistake: bool


def judge_action(view: SeatView, action: Action, rng: Random) -> Judgement | None:
    if not isinstance(action, Bid | Play):
        return None
    simulation, position = Simulation(view, rng), Position(view)
    others = well_mannered(position)
    if view.hand is not None:
        others = shortlist(simulation, position, others)
    actions = list(dict.fromkeys([action, *others]))
    results = simulation.run(actions, _FIRST_LOOK if len(actions) > 1 else _GLANCE)
    best = int(results.means().argmax())
    if results.lead(best, 0)[0] >= _WORTH_SAYING:
        # Whichever of several did best was partly lucky, so its lead is measured again on fresh deals.
        actions, best = [action, actions[best]], 1
        results = simulation.run(actions, _SECOND_LOOK)
    gain, noise = results.lead(best, 0)
    chance = min(max(float(results.means()[0]), 0.0), 1.0)
    if gain <= 0:
        return Judgement(chance, action, 0.0, noise, is_mistake=False)
    is_clear = results.worlds_worth() >= _FEWEST_WORLDS and gain >= max(_WORTH_SAYING, _STANDARD_ERRORS * noise)
    return Judgement(chance, actions[best], gain, noise, is_clear)
