"""Rating arithmetic, with no storage. docs/ratings.md justifies the settings.

openskill runs directly in the points that players see, so there is nothing to convert.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from math import exp, sqrt
from typing import NamedTuple, TypeVar

from openskill.models import BradleyTerryFull

Key = TypeVar("Key", bound=Hashable)

START = 1500.0
START_DOUBT = 100.0
LUCK = 300.0  # openskill's beta: six times its default, since the cards decide much of one game
DRIFT = 2.0  # openskill's tau, which keeps an old hand's rating able to move
PROVISIONAL_GAMES = 10  # doubt shrinks too slowly to tell a newcomer by

# Each gap is the one at which a pair of bots is expected to beat the level below about as often as it does.
BOT_RATINGS: dict[str, int] = {"easy": 1190, "medium": 1500, "hard": 1735, "expert": 1930}


class Skill(NamedTuple):
    rating: float = START
    doubt: float = START_DOUBT


Sides = Sequence[Sequence[Skill]]


def fixed(rating: float) -> Skill:
    """A bot's skill, about which there is no doubt."""
    return Skill(rating, 0.0)


def is_provisional(games: int) -> bool:
    return games < PROVISIONAL_GAMES


def win_chance(ours: Sequence[Skill], theirs: Sequence[Skill], luck: float = LUCK) -> float:
    """The expectation that `rate` corrects. openskill's own `predict_win` follows a different curve."""
    lead = sum(skill.rating for skill in ours) - sum(skill.rating for skill in theirs)
    spread = sqrt(sum(skill.doubt**2 for skill in (*ours, *theirs)) + 2 * luck**2)
    return 1 / (1 + exp(-lead / spread))


def rate(sides: Sides, winner: int | None, luck: float = LUCK) -> list[list[Skill]]:
    """Everyone's skill after a game that the side `winner` won. None is a draw."""
    if winner is not None:
        return _ranked(sides, [int(side != winner) for side in range(len(sides))], luck)
    # A draw is midway between winning and losing, so it costs the favourite.
    won = [rate(sides, side, luck)[side] for side in range(len(sides))]
    lost = [rate_forfeit(sides, side, luck) for side in range(len(sides))]
    return [[_midway(*ends) for ends in zip(*side, strict=True)] for side in zip(won, lost, strict=True)]


def rate_forfeit(sides: Sides, loser: int, luck: float = LUCK) -> list[Skill]:
    """One side's skills after losing to all of the others."""
    return _ranked(sides, [int(side == loser) for side in range(len(sides))], luck)[loser]


def rate_games(games: Iterable[tuple[Sequence[Sequence[Key]], int | None]]) -> dict[Key, Skill]:
    """Rate a list of games in order, from scratch. Each is who was on each side, and the winning side."""
    skills: defaultdict[Key, Skill] = defaultdict(Skill)
    for sides, winner in games:
        rated = rate([[skills[key] for key in side] for side in sides], winner)
        for side, after in zip(sides, rated, strict=True):
            skills.update(zip(side, after, strict=True))
    return dict(skills)


def _ranked(sides: Sides, ranks: list[float], luck: float) -> list[list[Skill]]:
    model = BradleyTerryFull(mu=START, sigma=START_DOUBT, beta=luck, tau=DRIFT)
    teams = [[model.rating(*skill) for skill in side] for side in sides]
    return [[Skill(player.mu, player.sigma) for player in team] for team in model.rate(teams, ranks=ranks)]


def _midway(one: Skill, other: Skill) -> Skill:
    return Skill((one.rating + other.rating) / 2, (one.doubt + other.doubt) / 2)
