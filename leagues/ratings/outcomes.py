"""What a game counts as for each person in it, and what that does to their rating. No storage."""

from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from games.engine import Rules
from games.tables.seats.departures import Departure
from leagues.ratings import scale
from leagues.ratings.models import Outcome
from leagues.ratings.scale import Skill

MOST_SPARED = 3
SPARED_WITHIN = timedelta(days=7)


class Part(NamedTuple):
    """One person's part in a game."""

    side: int
    outcome: str
    before: Skill


def outcome_of(
    seat: int, rules: Rules, winner: int | None, leavers: Mapping[int, Departure], may_be_spared: Collection[int]
) -> Outcome:
    if seat in leavers:
        return Outcome.LEFT
    if winner is None:
        return Outcome.DRAW
    if winner == rules.side_of(seat):
        return Outcome.WIN
    let_down = any(not leavers[partner].was_behind for partner in rules.partners_of(seat) if partner in leavers)
    return Outcome.SPARED if let_down and seat in may_be_spared else Outcome.LOSS


def skills_after(parts: Sequence[Part], bots: Sequence[Sequence[int]], winner: int | None) -> list[Skill]:
    """In the order of `parts`. `bots` has the ratings of each side's bots."""
    sides = [[scale.fixed(rating) for rating in ratings] for ratings in bots]
    places = []
    for part in parts:
        places.append(len(sides[part.side]))
        sides[part.side].append(part.before)
    as_played = scale.rate(sides, winner)

    def after(part: Part, place: int) -> Skill:
        if part.outcome == Outcome.SPARED:
            return part.before
        if part.outcome == Outcome.LEFT:
            # The doubt stays: less of it would make their next losses cheaper.
            return part.before._replace(rating=scale.rate_forfeit(sides, part.side)[place].rating)
        return as_played[part.side][place]

    return [after(part, place) for part, place in zip(parts, places, strict=True)]
