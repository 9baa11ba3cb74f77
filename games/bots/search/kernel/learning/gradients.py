"""How a net's weights bear on its errors, and a step that moves them."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from games.bots.search.kernel.layout import (
    DENSE,
    HIDDEN,
    MOST_TRIED,
    NO_SPECIALIST,
    OUTPUT_ROW,
    READERS,
    ROW_UNIT,
    ROWS,
    SPECIALISTS,
    Array,
    Net,
)

F = TypeVar("F", bound=Callable[..., Any])

_LARGEST = 127 / ROW_UNIT
_MEMORY = 500  # steps
_QUIET = 0.01  # a squared gradient that is too small to be scaled up
_DECAY = 0.02  # draws the rows that are seldom used back towards nothing
# Each specialist takes a step of its own, and all take one together, which lets a rare one learn from the rest.
_OWN_PACE, _JOINT_PACE, _DENSE_PACE = 0.0012, 0.0016, 0.00035


def _loosely(function: F) -> F:
    """Sums may be reordered, which lets them be vectorised. No choice in play depends on these functions."""
    return cast(F, numba.njit(nogil=True, error_model="numpy", fastmath=True)(function))


@_loosely
def add_gradients(nets: Array, gradients: Array, examples: Array) -> None:
    """For a reader, of the log-likelihood. Otherwise of least squares, less the luck that a deal's choices share."""
    hidden, second = np.zeros((MOST_TRIED, HIDDEN), np.float32), np.zeros((MOST_TRIED, DENSE), np.float32)
    common, sums = np.zeros(HIDDEN, np.int16), np.zeros(HIDDEN, np.int16)
    blame, all_blame, errors = np.zeros(HIDDEN, np.float32), np.zeros(HIDDEN, np.float32), np.zeros(MOST_TRIED)
    for example in examples:
        net, gradient, luck = nets[example.net], gradients[example.net], 0.0
        for choice in range(example.tried):
            specialist, errors[choice] = example.specialists[choice], example.points[choice]
            if specialist != NO_SPECIALIST:
                if not choice or specialist != example.specialists[choice - 1]:
                    common[:] = 0
                    _add_rows(net.rows[specialist], example.common, example.common_rows, common)
                for unit in range(HIDDEN):
                    sums[unit] = common[unit]
                _add_rows(net.rows[specialist], example.own[choice], example.own_rows, sums)
                rating = _forward(net.dense[specialist], sums, hidden[choice], second[choice])
                errors[choice] -= 1 / (1 + np.exp(-rating)) if specialist >= READERS else rating
            luck += errors[choice] / example.tried if specialist < READERS else 0.0

        for choice in range(example.tried):
            specialist, error = example.specialists[choice], errors[choice] - luck
            if specialist != NO_SPECIALIST:
                rows, touched = gradient.rows[specialist], gradient.touched[specialist]
                _backward(net.dense[specialist], hidden[choice], second[choice], error, rows, blame)
                _spread(blame, example.own[choice], example.own_rows, rows, touched)
                for unit in range(HIDDEN):
                    all_blame[unit] += blame[unit]
                if choice + 1 == example.tried or specialist != example.specialists[choice + 1]:
                    _spread(all_blame, example.common, example.common_rows, rows, touched)
                    all_blame[:], touched[ROWS:] = 0, 1


@_loosely
def _add_rows(rows: Array, features: Array, count: int, sums: Array) -> None:
    for index in range(count):
        row = features[index]
        for unit in range(HIDDEN):
            sums[unit] += rows[row, unit]


@_loosely
def _forward(dense: Array, sums: Array, hidden: Array, second: Array) -> float:
    for unit in range(HIDDEN):
        hidden[unit] = max(np.float32(sums[unit]), np.float32(0)) * np.float32(1 / ROW_UNIT)
    rating = 0.0
    for row in range(DENSE):
        total = dense[OUTPUT_ROW, row]
        for unit in range(HIDDEN):
            total += dense[row, unit] * hidden[unit]
        second[row] = max(total, np.float32(0))
        rating += second[row] * dense[OUTPUT_ROW, DENSE + row]
    return rating


@_loosely
def _backward(dense: Array, hidden: Array, second: Array, error: float, rows: Array, blame: Array) -> None:
    blame[:] = 0
    for row in range(DENSE):
        if second[row] > 0:
            share = np.float32(error * dense[OUTPUT_ROW, DENSE + row])
            rows[ROWS + OUTPUT_ROW, row] += share
            rows[ROWS + OUTPUT_ROW, DENSE + row] += error * second[row]
            for unit in range(HIDDEN):
                rows[ROWS + row, unit] += share * hidden[unit]
            for unit in range(HIDDEN):
                blame[unit] += share * dense[row, unit]
    for unit in range(HIDDEN):
        blame[unit] = blame[unit] if hidden[unit] > 0 else np.float32(0)


@_loosely
def _spread(blame: Array, features: Array, count: int, rows: Array, touched: Array) -> None:
    for index in range(count):
        row = features[index]
        touched[row] = 1
        for unit in range(HIDDEN):
            rows[row, unit] += blame[unit]


@_loosely
def take_step(net: Net, gradient: Net, weights: Array, spreads: Array, steps: Array, say: Array, pace: float) -> None:
    """RMSProp, on the rows that were touched. `say` is each specialist's weight in the joint step.

    `weights`, which are unrounded, `spreads` and `steps` have one more specialist: the part that all have in common.
    """
    joint = np.zeros(HIDDEN, np.float32)
    for row in range(ROWS + DENSE + 1):
        is_touched = False
        for specialist in range(SPECIALISTS):
            if gradient.touched[specialist, row]:
                gradient.touched[specialist, row], is_touched = 0, True
                slope = gradient.rows[specialist, row]
                for unit in range(HIDDEN):
                    joint[unit] += say[specialist] * slope[unit]
                _move(weights, spreads, steps, specialist, row, slope, pace * _OWN_PACE, pace)
        if is_touched:
            _move(weights, spreads, steps, SPECIALISTS, row, joint, pace * _JOINT_PACE, pace)
            for specialist in range(SPECIALISTS):
                if steps[specialist, row]:
                    _round_off(net, weights, specialist, row)


@_loosely
def _move(
    weights: Array, spreads: Array, steps: Array, specialist: int, row: int, slope: Array, size: float, pace: float
) -> None:
    steps[specialist, row] += 1
    novelty = np.float32(1 / min(steps[specialist, row], _MEMORY))
    stride = np.float32(size if row < ROWS else pace * _DENSE_PACE)
    kept = np.float32(1 - _DECAY * size * (row < ROWS))
    weight, spread = weights[specialist, row], spreads[specialist, row]
    for unit in range(HIDDEN):
        spread[unit] += novelty * (slope[unit] * slope[unit] - spread[unit])
        weight[unit] = kept * weight[unit] + stride * slope[unit] / np.sqrt(spread[unit] + np.float32(_QUIET))
        slope[unit] = 0


@_loosely
def _round_off(net: Net, weights: Array, specialist: int, row: int) -> None:
    own, joint = weights[specialist, row], weights[SPECIALISTS, row]
    if row >= ROWS:
        for unit in range(HIDDEN):
            net.dense[specialist, row - ROWS, unit] = own[unit] + joint[unit]
    else:
        rounded = net.rows[specialist, row]
        for unit in range(HIDDEN):
            weight = min(max(own[unit] + joint[unit], np.float32(-_LARGEST)), np.float32(_LARGEST))
            rounded[unit] = np.int32(np.rint(weight * np.float32(ROW_UNIT)))
