"""The compiled nets against plain numpy, forwards and backwards."""

from random import Random

import numpy as np
import pytest
from numba import njit

from games.bots.search.kernel.layout import DENSE, EXAMPLE, GRADIENT, OUTPUT_ROW, READERS, ROW_UNIT, ROWS
from games.bots.search.kernel.learning.gradients import add_gradients
from games.bots.search.kernel.network import rate, summed
from games.bots.search.nets import FAMILIES, WEIGHTS, nets_for


def rating(rows, dense):
    """`rows` are those of the features, as floats."""
    second = np.maximum(dense[:DENSE] @ np.maximum(rows.sum(axis=0), 0) + dense[OUTPUT_ROW, :DENSE], 0)
    return second @ dense[OUTPUT_ROW, DENSE : 2 * DENSE]


def some_rows(net, specialist, count, rng):
    return rng.sample(list(np.flatnonzero(net["rows"][specialist].any(axis=1))), count)


@njit
def both_ways(net, specialist, one, two, three):
    return rate(net, (specialist, one, two, three)), rate(net, (summed(net, (specialist, one)), two, three))


def test_a_rating_is_what_numpy_makes_it():
    net, rng = nets_for("two-pairs")[1], Random(0)
    for specialist in (*range(15), *range(READERS, READERS + 15)):
        rows = some_rows(net, specialist, 3, rng)
        expected = rating(net["rows"][specialist, rows] / ROW_UNIT, net["dense"][specialist])
        assert both_ways(net, specialist, *rows) == pytest.approx((expected, expected), abs=1e-3)


@pytest.mark.parametrize("specialist", [1, READERS + 1])
def test_the_gradient_is_the_slope_of_the_loss(specialist):
    nets, gradients, examples = nets_for("two-pairs"), np.zeros(2, GRADIENT), np.zeros(1, EXAMPLE)
    rows, points = some_rows(nets[1], specialist, 12, Random(1)), np.array([1.0, 0.0])
    example = examples[0]
    example["net"], example["tried"], example["common_rows"], example["own_rows"] = 1, 2, 8, 2
    example["common"][:8], example["own"][:2, :2] = rows[:8], [rows[8:10], rows[10:]]
    example["specialists"], example["points"][:2] = specialist, points
    add_gradients(nets, gradients, examples)

    def merit(weights):
        ratings = np.array([rating(weights[[*rows[:8], *own]], weights[ROWS:]) for own in (rows[8:10], rows[10:])])
        if specialist >= READERS:
            return points @ ratings - np.logaddexp(0, ratings).sum()
        return -np.var(points - ratings)

    weights = np.concatenate([nets[1]["rows"][specialist] / ROW_UNIT, nets[1]["dense"][specialist]])
    found, slopes = [], []
    for row in rows[0], rows[9], ROWS + 3, ROWS + OUTPUT_ROW:
        for unit in range(32):
            lower = weights.copy()
            lower[row, unit] -= 1e-7
            slopes.append((merit(weights) - merit(lower)) / 1e-7)
            found.append(gradients[1]["rows"][specialist, row, unit])
    assert np.count_nonzero(slopes) > 10
    assert found == pytest.approx(slopes, rel=1e-2, abs=1e-3)


def test_the_weights_are_small():
    assert sum((WEIGHTS / f"{family}.npz").stat().st_size for family in FAMILIES) < 5_000_000
