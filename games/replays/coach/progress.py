"""A player's latest reviewed games: how accurate they were, and what cost them most."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from games.players.models import Player
from games.replays.chart import Mark
from games.replays.coach.grading import gradable_seats
from games.replays.coach.habits import Habit
from games.replays.models import Grade, Review
from games.replays.review.findings import Accuracy
from games.tables.models import Status, Table
from games.tables.storage.secrecy import replayable

GAMES = 20
FEW_GAMES = 5
_MOST_HABITS = _MOST_TO_REVIEW = 3
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 304, 10, 140


class Cost(NamedTuple):
    habit: str
    mistakes: int
    a_game: float  # in hundredths of a win


class Trend(NamedTuple):
    lines: list[list[tuple[int, int]]]  # bidding's points, then play's
    levels: list[Mark]


class Progress(NamedTuple):
    grades: list[Grade]  # the latest first
    average: Accuracy
    costs: list[Cost]  # the dearest first
    trend: Trend | None
    is_early: bool


def progress_of(player: Player) -> Progress | None:
    latest = Grade.objects.filter(seat__player=player).order_by("-seat__table__ended_at")
    grades = list(latest.select_related("seat__table").defer("seat__table__snapshot")[:GAMES])
    if not grades:
        return None
    marks = [grade.bidding for grade in reversed(grades)], [grade.play for grade in reversed(grades)]
    average = Accuracy(*(round(fmean(known)) if (known := _known(part)) else None for part in marks))
    return Progress(grades, average, _costs(grades), _trend(marks), len(grades) < FEW_GAMES)


def to_review(player: Player) -> list[Table]:
    seats = gradable_seats().filter(player=player, grade=None)
    tables = replayable(Table.objects.filter(seats__in=seats, status=Status.FINISHED, turn__gt=0), player.pk)
    under_way = Review.objects.filter(finished_at=None, table__isnull=False).values("table")
    return list(tables.exclude(pk__in=under_way).order_by("-ended_at").only("ended_at")[:_MOST_TO_REVIEW])


def _known(marks: Sequence[int | None]) -> list[int]:
    return [mark for mark in marks if mark is not None]


def _costs(grades: Sequence[Grade]) -> list[Cost]:
    gains: dict[str, list[float]] = defaultdict(list)
    for grade in grades:
        for habit, costs in grade.habits.items():
            gains[habit] += costs
    costs = [Cost(str(Habit(habit).label), len(each), 100 * sum(each) / len(grades)) for habit, each in gains.items()]
    return sorted(costs, key=lambda cost: -cost.a_game)[:_MOST_HABITS]


def _trend(marks: Sequence[Sequence[int | None]]) -> Trend | None:
    if max(len(_known(part)) for part in marks) < 2:
        return None
    low = min(75, *(mark for part in marks for mark in _known(part))) // 25 * 25

    def x(game: int) -> int:
        return round(_LEFT + (_RIGHT - _LEFT) * game / (len(marks[0]) - 1))

    def y(mark: int) -> int:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (mark - low) / (100 - low))

    lines = [[(x(game), y(mark)) for game, mark in enumerate(part) if mark is not None] for part in marks]
    return Trend(lines, [Mark(y(level), level) for level in range(low, 101, 25)])
