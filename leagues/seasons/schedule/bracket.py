"""A season's knockout: who qualifies, who goes through, and who is champion."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TypeAlias

from leagues.pairing import knockout
from leagues.seasons.models import Division, Entry, Fixture, Outcome, Season
from leagues.seasons.queries import named_fixtures
from leagues.seasons.standings import Row, standings

Contestant: TypeAlias = list[Entry]  # a pair's entry, one individual, or two who have been made partners


def knockout_rounds(division: Division) -> list[list[Fixture]]:
    fixtures = named_fixtures().filter(division=division, round__is_knockout=True).order_by("round__number", "pk")
    return [list(games) for _, games in groupby(fixtures, key=lambda fixture: fixture.round_id)]


def bracket_size(season: Season, entries: int) -> int:
    rules = season.game_rules
    if not season.knockout:
        return 0
    return knockout.qualifiers(season.knockout, entries * season.entry_size // rules.team_size, rules.sides)


def next_tables(season: Season, division: Division, rows: Sequence[Row]) -> list[list[Contestant]]:
    """The division's next knockout round, in bracket order. There is none after its final."""
    sides = season.game_rules.sides
    if rounds := knockout_rounds(division):
        return knockout.next_round([goes_through(fixture) for fixture in rounds[-1]], sides)

    ranked = [row.entry for row in rows if not row.entry.is_withdrawn]
    size = bracket_size(season, len(ranked))
    if season.entry_size < season.game_rules.team_size:
        contestants = [[ranked[index] for index in pair] for pair in knockout.partnerships(range(2 * size))]
    else:
        contestants = [[entry] for entry in ranked[:size]]
    division.entries.update(seed=None)
    for seed, entries in enumerate(contestants, 1):
        Entry.objects.filter(pk__in=[entry.pk for entry in entries]).update(seed=seed)
    return [[contestants[seed - 1] for seed in seeds] for seeds in knockout.first_round(size, sides)] if size else []


def goes_through(fixture: Fixture) -> Contestant:
    """The winner. Where the result names no single one, the best seed among those with a claim."""
    sides = fixture.side_entries()
    if fixture.winner is not None:
        return sides[fixture.winner]
    claims = list(range(len(sides)))
    if fixture.outcome == Outcome.FORFEIT:
        claims = [side for side in claims if not any(place.forfeited for place in fixture.sides()[side])] or claims
    elif points := fixture.points:
        claims = [side for side in claims if points[side] == max(points)]
    return _best_seed(sides[side] for side in claims)


def _best_seed(contestants: Iterable[Contestant]) -> Contestant:
    return min(contestants, key=lambda entries: (entries[0].is_withdrawn, entries[0].seed or 0))


def crown_champions(season: Season) -> list[Entry]:
    """Mark each division's champions, afresh: a correction can change them."""
    champions: list[Entry] = []
    for division, rows in standings(season).items():
        if rounds := knockout_rounds(division):
            champions += _best_seed(map(goes_through, rounds[-1]))  # several are left if the season was cut short
        elif rows and rows[0].played and not rows[0].entry.is_withdrawn:
            champions.append(rows[0].entry)
    season.entries.update(is_champion=False)
    season.entries.filter(pk__in=[entry.pk for entry in champions]).update(is_champion=True)
    return champions
