"""Learn the playout policies by self-play, from nothing: python -m games.bots.search.training FAMILY"""

from argparse import ArgumentParser
from math import cos, pi
from random import Random

import numpy as np
from tqdm import trange

from games.bots.search.encoding import Pack, fresh_state, table_for
from games.bots.search.kernel.layout import NET, OUTPUT_ROW, Array, State, Table
from games.bots.search.kernel.learning import seed_self_play, self_play
from games.bots.search.nets import FAMILIES, family_of, save_nets
from games.engine import PRESETS, Rules

_BATCH = 24  # hands
_RATE = 0.004


def curriculum(family: str) -> list[tuple[Table, State, Array, Array]]:
    """The tables to practise at: each preset with lone bids, classic most, and some with free bags or no bids."""
    variants = [*PRESETS.values(), *[Rules()] * 14, Rules(nil_pass=2), Rules(players=6, team_size=3)]
    lessons = []
    for rules in (rules for rules in variants if family_of(rules) == family and not rules.bids_as_team):
        cards = np.array(Pack(rules).take_the_rest(), np.int64)
        holders = np.minimum(np.arange(len(cards)) // rules.tricks_in_hand, rules.players)
        for free_bags in 0, 0, 0, 0, 0, 0, 0, 1, 2, -1:
            table = table_for(rules, dealer=0, bids_itself=rules.first_hand_bids_itself and free_bags != 0)
            table["free_bags"] |= free_bags
            lessons.append((table, fresh_state(table), cards, holders))
    return lessons


def train(family: str, hands: int, seed: int) -> Array:
    """Gradient ascent with Adam."""
    random, lessons = Random(seed), curriculum(family)
    seed_self_play(seed)
    nets, gradients = np.zeros(2, NET), np.zeros(2, NET)
    weights, gradient = nets["rows"], gradients["rows"]
    noise = np.random.default_rng(seed).standard_normal(weights.shape)
    weights[:] = 0.06 * noise
    weights[:, OUTPUT_ROW] = 0.3 * np.sign(noise[:, OUTPUT_ROW])
    momentum, spread = np.zeros_like(weights), np.zeros_like(weights)

    steps, points = hands // _BATCH, 0.0
    for step in (progress := trange(1, steps + 1, unit="batch", mininterval=5)):
        youth = max(0.0, 1 - 2 * step / steps)
        nil_urge, heat = 0.03 + 0.6 * youth**2, 1 + 5 * youth
        gradient[:] = 0
        for _ in range(_BATCH):
            points += 0.0005 * (self_play(*random.choice(lessons), nets, gradients, nil_urge, heat) - points)
        momentum += 0.1 * (gradient - momentum)
        spread += 0.002 * (gradient * gradient - spread)
        rate = _RATE * min(1.0, step / 100) * (0.02 + 0.49 * (1 + cos(pi * step / steps))) * (1 - 0.998**step) ** 0.5
        weights += rate * momentum / (np.sqrt(spread) + 0.05)
        progress.set_postfix_str(f"{points:.1f} points a hand", refresh=False)
    return nets


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("family", choices=FAMILIES)
    parser.add_argument("--hands", type=int, default=130_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    save_nets(options.family, train(options.family, options.hands, options.seed))


if __name__ == "__main__":
    main()
