"""A match, and the playing of one of its games."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from random import Random
from typing import Any, NamedTuple

from games.bots.arena.contestants import Contestant, bots_in, check_name
from games.bots.arena.errors import ArenaError
from games.bots.arena.outside import BotFault, Patience
from games.engine import Action, Deal, Game, HandScore, IllegalAction, Rules, SeatView, seat_view
from games.engine.records.record import write_record
from games.engine.records.shuffle import deal_for

A, B = 0, 1


@dataclass(frozen=True)
class Match:
    names: tuple[str, str]
    rules: Rules
    games: int
    seed: int
    patience: Patience = field(default_factory=Patience)

    def __post_init__(self) -> None:
        for name in self.names:
            check_name(name)
            if (bots := len(bots_in(name))) > self.rules.team_size:
                raise ArenaError(
                    f"{name} names {bots} bots, but a side seats {self.rules.team_size} under these rules."
                )
        if self.games < 2 or self.games % 2:
            raise ArenaError(
                f"The number of games must be even and at least 2, not {self.games}: each deal is played twice."
            )

    def lineup(self, number: int) -> tuple[int, ...]:
        """A or B for each side of a game, counted from 0."""
        return tuple(A if side == number % 2 else B for side in range(self.rules.sides))

    def seating(self, number: int) -> tuple[str, ...]:
        """The bot in each seat. The last-named fills a side's other seats, and partners move round each pair."""
        rules, lineup, seated = self.rules, self.lineup(number), []
        for seat in range(rules.players):
            bots = bots_in(self.names[lineup[rules.side_of(seat)]])
            place = (seat // rules.sides + number // 2) % rules.team_size
            seated.append(bots[min(place, len(bots) - 1)])
        return tuple(seated)


class PlayedGame(NamedTuple):
    lineup: tuple[int, ...]
    winner: int | None  # A or B; None is a draw
    sheet: tuple[HandScore, ...]
    move_seconds: tuple[list[float], list[float]]  # of a mixed side, its slowest bot's
    record: dict[str, Any]


def play_game(match: Match, number: int, contestants: Sequence[Contestant]) -> PlayedGame:
    """The deals and the bots' dice depend only on the seed and the pair, so any process may play any game."""
    rules, lineup, seating = match.rules, match.lineup(number), match.seating(number)
    pair = f"arena {match.seed} pair {number // 2}"
    game = Game.new(rules)
    hands: list[tuple[Deal, list[tuple[int, Action]]]] = []
    seconds_by_bot: list[dict[str, list[float]]] = [defaultdict(list), defaultdict(list)]

    while game.outcome is None:
        deal = deal_for(rules, sha256(pair.encode()).digest(), len(hands))
        dice = [Random(f"{pair} hand {len(hands)} seat {seat}") for seat in range(rules.players)]
        game = game.deal(deal)
        actions: list[tuple[int, Action]] = []
        while (seat := game.to_act) is not None:
            who, view = lineup[rules.side_of(seat)], seat_view(game, seat)
            try:
                action, seconds = contestants[who].decide(view, dice[seat], seating[seat])
                game = _act(game, seat, action)
            except BotFault as fault:
                raise ArenaError(_blame(seating[seat], number, view, fault)) from fault
            actions.append((seat, action))
            if seconds is not None:
                seconds_by_bot[who][seating[seat]].append(seconds)
        hands.append((deal, actions))

    side, ending = game.outcome
    record = write_record(rules, hands) | {
        "result": {"winner": side, "reason": ending.value},
        "arena": {"seed": match.seed, "sides": [match.names[who] for who in lineup], "seats": list(seating)},
    }
    move_seconds = _slowest(seconds_by_bot[A]), _slowest(seconds_by_bot[B])
    return PlayedGame(lineup, None if side is None else lineup[side], game.sheet, move_seconds, record)


def _slowest(seconds_by_bot: dict[str, list[float]]) -> list[float]:
    """A quick partner's moves would hide how long the other keeps a table waiting."""
    return max(seconds_by_bot.values(), key=sum, default=[])


def _act(game: Game, seat: int, action: Action) -> Game:
    try:
        return game.act(seat, action)
    except IllegalAction as error:
        raise BotFault(f"gave an illegal answer, '{action}': {error}") from error


def _blame(name: str, number: int, view: SeatView, fault: BotFault) -> str:
    return f"In game {number + 1}, {name} at seat {view.seat} {fault}\nIts view was: {json.dumps(view.as_json())}"
