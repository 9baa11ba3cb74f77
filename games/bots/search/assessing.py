"""Judging a decision that has been made, from what its seat could see at the time."""

from random import Random
from typing import NamedTuple

from games.bots.manners import well_mannered
from games.bots.medium import medium_bot
from games.bots.position import Position
from games.bots.search.choosing import shortlist
from games.bots.search.explaining.consequences import explain
from games.bots.search.explaining.reasons import Reason
from games.bots.search.simulation import Results, Simulation, Thinking
from games.engine import Action, Bid, Play, SeatView

_GLANCE, _FIRST_LOOK, _SECOND_LOOK = Thinking(6_000), Thinking(30_000), Thinking(150_000)
_WORTH_SAYING = 0.01  # of a win
_FEWEST_WORLDS = 30
_STANDARD_ERRORS = 3.5  # a game has hundreds of decisions, so two would call several sound ones mistakes
_DECIDED = 0.05  # a game is decided with this chance of winning it, or of losing it
_HALF_MARKS = 0.02  # of a win, in a level game: a choice that costs this much is half accurate
_NEARLY_AS_GOOD = 1 / 3  # of what a mistake cost


class Judgement(NamedTuple):
    """`chance` is that of the seat's side winning the game after the action, and `gain` is what `best` would add.

    `accuracy` is from 0 to 1, or None for a forced move or a decided game. Only a mistake can have a `reason`.
    """

    chance: float
    best: Action
    gain: float
    noise: float
    is_mistake: bool
    accuracy: float | None = None
    reason: Reason | None = None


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
    accuracy = accuracy_of(chance, gain, noise) if len(set(simulation.kinds.values())) > 1 else None
    if gain <= 0:
        return Judgement(chance, action, 0.0, noise, False, accuracy)
    is_clear = gain >= _WORTH_SAYING and _is_clear(results, best, 0)
    reason = explain(position, results, actions, best, 0) if is_clear else None
    return Judgement(chance, actions[best], gain, noise, is_clear, accuracy, reason)


def accuracy_of(chance: float, gain: float, noise: float) -> float | None:
    """Only what a choice cost beyond the noise counts, and as it would in a level game: a lead shrinks every gap."""
    gain = max(gain, 0.0)
    if chance > 1 - _DECIDED or chance + gain < _DECIDED:
        return None
    between = chance + gain / 2
    cost = max(gain - noise, 0.0) / (4 * between * (1 - between))
    return float(0.5 ** (cost / _HALF_MARKS))


def right_answers(view: SeatView, mistake: Action, best: Action, rng: Random) -> list[Action]:
    """The bids or cards that would have put a mistake right, or nearly. The seat's cards must be face up."""
    simulation = Simulation(view, rng)
    kinds = simulation.kinds
    tried = {kind: action for action, kind in kinds.items() if kind not in (kinds[best], kinds[mistake])}
    if isinstance(best, Bid):
        tried = {kind: bid for kind, bid in tried.items() if abs(kind - kinds[best]) <= 2}
    right = {kinds[best]}
    if tried:
        best_mean, mistake_mean, *means = simulation.run([best, mistake, *tried.values()], _SECOND_LOOK).means()
        least = best_mean - _NEARLY_AS_GOOD * max(best_mean - mistake_mean, 0)
        right.update(kind for kind, mean in zip(tried, means, strict=True) if mean >= least)
    return [action for action, kind in kinds.items() if kind in right]


def why_not_another(view: SeatView, action: Action, rng: Random) -> tuple[Action, Reason] | None:
    """The natural alternative to a bid or card, and why it is worse, if it clearly is.

    That is medium's choice, or where medium agrees, the next that the policy would think of.
    """
    position = Position(view)
    if not isinstance(action, Bid | Play) or view.hand is None or position.is_to_estimate:
        return None
    simulation = Simulation(view, rng)
    kinds = simulation.kinds
    others = [other for other, kind in kinds.items() if kind != kinds[action]]
    if not others:
        return None
    rival = medium_bot(view, rng)
    if rival not in others:
        rival = shortlist(simulation, position, others)[0] if isinstance(action, Play) else _nearest(action, others)
    results = simulation.run([action, rival], _FIRST_LOOK)
    reason = explain(position, results, [action, rival], 0, 1) if _is_clear(results, 0, 1) else None
    return (rival, reason) if reason else None


def _nearest(bid: Bid, others: list[Action]) -> Action:
    """Of two, the higher, which is the more tempting."""
    bids = [other for other in others if isinstance(other, Bid)]
    return min(bids, key=lambda other: (abs(other.tricks - bid.tricks), -other.tricks))


def _is_clear(results: Results, column: int, over: int) -> bool:
    gain, noise = results.lead(column, over)
    return results.worlds_worth() >= _FEWEST_WORLDS and gain > _STANDARD_ERRORS * noise
