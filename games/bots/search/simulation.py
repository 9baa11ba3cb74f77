"""Putting a seat's choices to the kernel."""

from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

import numpy as np

from games.bots.search.encoding import Knowledge, as_lone_bid, knowledge_of
from games.bots.search.kernel import search
from games.bots.search.kernel.layout import ENDING, Array, State
from games.bots.search.nets import family_of, nets_for
from games.bots.search.usual import usual_hand
from games.engine import MISDEAL, Action, Bid, Pass, Play, Say, SeatView

ALIKE = 1.3  # worlds in a row are alike, which multiplies the variance of a mean
_CARDS_A_SEAT = 8  # sampling a hand takes as long as playing so many cards


class Thinking(NamedTuple):
    """`cards` is about how many are played in simulation for one decision."""

    cards: int
    reads_bids: bool = True
    reads_plays: bool = True


@dataclass(frozen=True)
class Results:
    """`chances`, `tricks` and `endings` have a row for each world, and a column for each choice."""

    chances: Array
    tricks: Array
    weights: Array
    endings: Array = None

    def only(self, columns: list[int]) -> "Results":
        return Results(self.chances[:, columns], self.tricks[:, columns], self.weights, self.endings[:, columns])

    def joined(self, more: "Results") -> "Results":
        """Of equally likely worlds."""
        chances, tricks = np.concatenate([self.chances, more.chances]), np.concatenate([self.tricks, more.tricks])
        weights = np.full(len(chances), 1 / len(chances))
        return Results(chances, tricks, weights, np.concatenate([self.endings, more.endings]))

    def means(self) -> Array:
        return self.weights @ self.chances

    def chance_of_no_trick(self, column: int) -> float:
        return float(self.weights @ (self.tricks[:, column] == 0))

    def worth_of_no_trick(self, column: int) -> float:
        """How far the choice's mean would fall if the worlds where it takes no trick went like the others."""
        took_one = self.weights * (self.tricks[:, column] > 0)
        return float((self.weights - took_one / took_one.sum()) @ self.chances[:, column]) if took_one.any() else 0.0

    def worlds_worth(self) -> float:
        """How many equally likely worlds would tell as much. The standard errors mean little when this is small."""
        return float(1 / (self.weights @ self.weights))

    def lead(self, column: int, over: int) -> tuple[float, float]:
        """How much better one choice did than another on the same worlds, and the standard error of that."""
        return self.mean_and_error(self.chances[:, column] - self.chances[:, over])

    def mean_and_error(self, gaps: Array) -> tuple[float, float]:
        mean = float(self.weights @ gaps)
        return mean, float(np.sqrt(ALIKE * self.weights**2 @ (gaps - mean) ** 2))


class Simulation:
    def __init__(self, view: SeatView, rng: Random) -> None:
        assert view.seat is not None
        self.view, self.seat, self.rng = view, view.seat, rng
        self.knowledge: Knowledge = knowledge_of(view)
        self.knowledge.table["usual"] = usual_hand(view.rules)
        self.nets = nets_for(family_of(view.rules))

    def instinct(self, actions: list[Action]) -> tuple[Array, Array]:
        """The policy's rating of each action, and a number that actions share if they come to the same thing."""
        return search.policy_view(self.knowledge.table, self._any_world, self.seat, self._numbers(actions), *self.nets)

    @cached_property
    def kinds(self) -> dict[Action, int]:
        """Each choice, with a number that cards share if they come to the same thing. Bids are numbered in order."""
        choices = [action for action in self.view.legal if action != MISDEAL]
        kinds = self.instinct(choices)[1] if isinstance(choices[0], Play | Pass) else range(len(choices))
        return dict(zip(choices, map(int, kinds), strict=True))

    @cached_property
    def _any_world(self) -> State:
        return self.sample(1, Thinking(0, reads_bids=False, reads_plays=False))[0][0]

    def run(self, actions: list[Action], thinking: Thinking) -> Results:
        each_world = len(actions) * sum(self.view.cards_held) + _CARDS_A_SEAT * self.view.rules.players
        size = max(4, thinking.cards // each_world)
        worlds, weights = self.sample(size, thinking)
        endings, choices = np.zeros((len(worlds), len(actions)), ENDING), self._numbers(actions)
        bid_net, card_net = self.nets
        chances, tricks = search.play_out(self.knowledge.table, worlds, self.seat, choices, bid_net, card_net, endings)
        return Results(chances, tricks, weights / size, endings)

    def sample(self, size: int, thinking: Thinking) -> tuple[Array, Array]:
        known = self.knowledge
        bidders = known.open_bidders if thinking.reads_bids else 0
        watched = ~(1 << self.seat) if thinking.reads_plays else 0
        bid_net, card_net = self.nets
        return search.sample_worlds(
            known.table, known.known, known.hidden.copy(), known.holders, known.plays, bidders, watched,
            bid_net, card_net, size, self.rng.getrandbits(31),
        )  # fmt: skip

    def _numbers(self, actions: list[Action]) -> Array:
        return np.array([self._number(action) for action in actions], np.int64)

    def _number(self, action: Action) -> int:
        if isinstance(action, Play | Pass):
            return self.knowledge.own[action.card]
        if isinstance(action, Say):
            return search.SAY + as_lone_bid(self.view.rules, action)
        return action.tricks + search.BLIND * action.blind if isinstance(action, Bid) else search.LOOK
