"""Moving a pair of nets towards their examples, and remembering examples to go over again."""

import numpy as np

from games.bots.search.kernel.layout import (
    DENSE,
    EXAMPLE,
    GRADIENT,
    HIDDEN,
    OUTPUT_ROW,
    ROW_UNIT,
    ROWS,
    SPECIALISTS,
    Array,
)
from games.bots.search.kernel.learning.gradients import add_gradients, take_step

_REMEMBERED, _RUN = 24_000_000, 40  # examples, and how many are recalled together
_TOO_MANY_TO_MEMORISE = 10_000_000


class Optimiser:
    """Trains the specialists that have `stakes`: for each net, about how far apart their choices are rated.

    What a specialist knows already, it keeps as its start.
    """

    def __init__(self, nets: Array, stakes: Array, seed: int) -> None:
        self._nets, self._gradients = nets, np.zeros(2, GRADIENT)
        # A specialist with more at stake has more noise, and so less say in what they all learn together.
        least = np.where(stakes > 0, stakes, np.inf).min(axis=1, keepdims=True)
        self._say = ((least / np.maximum(stakes, least)) ** 2.5).astype(np.float32)
        self._known = nets["rows"].any(axis=-1)
        self._weights = _first_weights(nets, self._known, stakes, seed)
        self._spreads, self._steps = np.zeros_like(self._weights), np.zeros(self._weights.shape[:3], np.int64)
        whole = (self._weights[:, :SPECIALISTS] + self._weights[:, SPECIALISTS:])[stakes > 0]
        nets["rows"][stakes > 0], nets["dense"][stakes > 0] = np.rint(ROW_UNIT * whole[:, :ROWS]), whole[:, ROWS:]

    def learn(self, examples: Array) -> None:
        add_gradients(self._nets, self._gradients, examples)

    def step(self, pace: float) -> None:
        for net in range(2):
            kept = self._weights[net], self._spreads[net], self._steps[net]
            take_step(self._nets[net], self._gradients[net], *kept, self._say[net], pace)

    def finish(self) -> None:
        """The rows that were never met are noise, which would not compress."""
        self._nets["rows"][~self._known & (self._steps[:, :SPECIALISTS, :ROWS] == 0)] = 0


def _first_weights(nets: Array, known: Array, stakes: Array, seed: int) -> Array:
    """For each net, each specialist's own part and then the part that they have in common."""
    weights = np.zeros((2, SPECIALISTS + 1, ROWS + DENSE + 1, HIDDEN), np.float32)
    own, joint = weights[:, :SPECIALISTS], weights[:, SPECIALISTS:]
    noise = np.random.default_rng(seed).standard_normal((2, 1, ROWS + DENSE, HIDDEN))
    joint[:, :, :ROWS], joint[:, :, ROWS:-1] = 0.06 * noise[:, :, :ROWS], HIDDEN**-0.5 * noise[:, :, ROWS:]
    joint[:, :, ROWS + OUTPUT_ROW, :DENSE] = 0.2
    own[:, :, ROWS + OUTPUT_ROW, DENSE : 2 * DENSE] = stakes[..., None] * ([1, -1] * (DENSE // 2))
    own[:, :, :ROWS][known] = (nets["rows"] / ROW_UNIT - joint[:, :, :ROWS])[known]
    is_trained = known.any(axis=-1)
    own[:, :, ROWS:][is_trained] = (nets["dense"] - joint[:, :, ROWS:])[is_trained]
    return weights


class Memory:
    """The latest examples."""

    def __init__(self, seed: int) -> None:
        self._examples, self._seen = np.zeros((_REMEMBERED // _RUN, _RUN), EXAMPLE), 0
        self._random = np.random.default_rng(seed)

    def keep(self, examples: Array) -> None:
        for run in examples[: len(examples) // _RUN * _RUN].reshape(-1, _RUN):
            self._examples[self._seen % len(self._examples)] = run
            self._seen += 1

    def recall(self, count: int) -> Array:
        """From the later half of training so far, and fewer while the nets could learn their luck by heart."""
        span = min(self._seen // 2, len(self._examples))
        ages = self._random.integers(span, size=int(count * min(1 / _RUN, span / _TOO_MANY_TO_MEMORISE)))
        runs = (self._seen - 1 - ages) % len(self._examples)
        return self._examples.view(np.uint8)[runs].view(EXAMPLE).ravel()
