"""The boards of a day, a week and a circle of friends. Only members are on one."""

from collections.abc import Container, Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, Sum

from games.players.models import Player
from leagues.daily.models import Attempt, DailyDeal
from leagues.daily.scores import Finisher, Score, field_of


class BoardLine(NamedTuple):
    player_id: int
    is_member: bool
    points: float
    days: int = 1
    score: Score | None = None


class Place(NamedTuple):
    rank: int
    line: BoardLine


class Board:
    def __init__(self, lines: Iterable[BoardLine]) -> None:
        self.lines = sorted(lines, key=lambda line: -line.points)
        self.places: list[Place] = []
        ranks: dict[float, int] = {}  # equal scores share one
        for number, line in enumerate((line for line in self.lines if line.is_member), 1):
            self.places.append(Place(ranks.setdefault(line.points, number), line))

    def place_of(self, player: Player | None) -> Place | None:
        """For a guest, where they would stand."""
        own = next((line for line in self.lines if player and line.player_id == player.pk), None)
        return own and Place(1 + sum(place.line.points > own.points for place in self.places), own)


def named(places: Sequence[Place]) -> list[tuple[Place, Player]]:
    players = Player.objects.in_bulk([place.line.player_id for place in places])
    return [(place, players[place.line.player_id]) for place in places]


def day_board(field: Iterable[Finisher], among: Container[int] | None = None) -> Board:
    return Board(
        BoardLine(entry.player_id, entry.is_member, entry.score.percentage, score=entry.score)
        for entry in field
        if entry.player_id and (among is None or entry.player_id in among)
    )


def week_board(day: date) -> Board:
    """From Monday. Percentages are added up, so that a bad day is better than a missed one."""
    week = day - timedelta(days=day.weekday()), day
    final = Attempt.objects.filter(deal__day__range=week, is_ranked=True, percentage__isnull=False)
    sums = final.filter(player__is_active=True).values_list("player", "player__is_guest").order_by("player")
    lines = {
        player_id: BoardLine(player_id, not is_guest, round(points, 6), days)
        for player_id, is_guest, points, days in sums.annotate(Sum("percentage"), Count("pk"))
    }
    for deal in DailyDeal.objects.filter(day__range=week, closed_at=None):
        for line in day_board(field_of(deal)).lines:
            before = lines.get(line.player_id, line._replace(points=0, days=0, score=None))
            lines[line.player_id] = before._replace(points=round(before.points + line.points, 6), days=before.days + 1)
    return Board(lines.values())
