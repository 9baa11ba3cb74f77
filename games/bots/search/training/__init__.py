"""Learn the nets by self-play, from nothing: python -m games.bots.search.training [FAMILY]"""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from random import Random

import numpy as np
from tqdm import tqdm

from games.bots.search.kernel.layout import EXAMPLE, READERS, SEATS, SPECIALISTS, Array
from games.bots.search.kernel.learning.choices import play_examples, seed_self_play
from games.bots.search.kernel.learning.habits import HABITS, watch_examples
from games.bots.search.nets import FAMILIES, blank_nets, nets_for, save_nets
from games.bots.search.training.lessons import curriculum
from games.bots.search.training.optimiser import Memory, Optimiser

HANDS = {"two-pairs": 4_000_000, "two-decks": 170_000, "others": 600_000}  # for the weights that are shipped
_MOST_WATCHED = 300_000  # hands, by the readers
_BATCH, _REHEARSED = 1_600, 3_600  # examples: playing one costs ten times as much as learning from it
_YOUTH = 150_000  # hands


def train(family: str, hands: int, seed: int) -> Array:
    """The first family starts from nothing, and the others from the first's saved nets."""
    nets, is_first = blank_nets(), family == FAMILIES[0]
    if not is_first:
        nets[:] = nets_for(FAMILIES[0])
    seed_self_play(seed)
    learn_to_choose(nets, family, hands, seed, youth=min(hands // 3, _YOUTH) if is_first else 0)
    learn_to_read(nets, family, min(hands, _MOST_WATCHED), seed)
    return nets


def learn_to_choose(nets: Array, family: str, hands: int, seed: int, youth: int) -> None:
    """For its first `youth` hands, the policy is pushed to try more, and moves faster."""
    stakes = np.zeros((2, SPECIALISTS))
    stakes[0, :2], stakes[1, :READERS] = (4, 8), (*[1] * 6, *[2.5] * 11, 1)
    optimiser, memory, random, lessons = Optimiser(nets, stakes, seed), Memory(seed), Random(seed), curriculum(family)

    def daring(played: int) -> float:
        return max(0.0, 1 - played / youth) if youth else 0.0

    def play(played: int) -> Array:
        return play_examples(*random.choice(lessons), nets, 0.03 + 0.6 * daring(played) ** 2, 1 + daring(played))[0]

    for played, examples in _batches(play, hands, f"{family}, playing"):
        memory.keep(examples)
        optimiser.learn(examples)
        optimiser.learn(memory.recall(_REHEARSED))
        optimiser.step((1 + 2 * daring(played)) * (1 - played / hands))
    optimiser.finish()


def learn_to_read(nets: Array, family: str, hands: int, seed: int) -> None:
    stakes = np.zeros((2, SPECIALISTS))
    stakes[0, READERS : READERS + 2], stakes[1, READERS:] = 1, 0.5
    optimiser, random, lessons = Optimiser(nets, stakes, seed), Random(seed), curriculum(family)
    dice = np.random.default_rng(seed)

    def watch(_played: int) -> Array:
        habits = dice.uniform(HABITS[:, 0], HABITS[:, 1], (SEATS, len(HABITS)))
        return watch_examples(*random.choice(lessons), nets, habits)

    for played, examples in _batches(watch, hands, f"{family}, watching"):
        optimiser.learn(examples)
        optimiser.step(1 - played / hands)
    optimiser.finish()


def _batches(play: Callable[[int], Array], hands: int, label: str) -> Iterator[tuple[int, Array]]:
    """Each batch of examples, after the number of hands before it."""
    with tqdm(total=hands, desc=label, unit="hand", mininterval=10) as progress:
        played = 0
        while played < hands:
            fresh, size = [], 0
            while size < _BATCH:
                examples = play(played)
                fresh.append(examples.view(np.uint8))  # numpy copies records field by field
                size += len(examples)
            yield played, np.concatenate(fresh).view(EXAMPLE)
            played += len(fresh)
            progress.update(len(fresh))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("family", nargs="?", choices=FAMILIES, help="all of them, if it is left out")
    parser.add_argument("--hands", type=int)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for family in [options.family] if options.family else FAMILIES:
        save_nets(family, train(family, options.hands or HANDS[family], options.seed))
