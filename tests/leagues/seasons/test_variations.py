import pytest

from games.live.refusals import BadRequest
from tests.leagues.seasons.builders import finish, play, rows_of, rule, running, season_of, unplayed


@pytest.mark.parametrize(
    ("format_", "preset", "entries"),
    [
        ("round-robin", "jjdd", 3),
        ("swiss", "jjd", 4),
        ("swiss", "two-player", 5),
        ("rotation", "suicide", 5),
        ("rotation", "solo", 5),
        ("rotation", "cutthroat", 10),
    ],
)
def test_a_league_plays_a_variation_to_a_champion(db, format_, preset, entries):
    rules = {"preset": preset, "fixed_hands": 1, "boston_wins": False}
    season = running(entries, format_, rules=rules, round_count=2, knockout=4)
    play(unplayed(season)[0])
    sides = season.game_rules.sides
    finish(season, lambda fixture: rule(fixture, [100 - 10 * side for side in range(sides)]))

    assert season.entries.filter(is_champion=True).count() == season.game_rules.team_size // season.entry_size
    assert all(row.played == row.wins + row.draws + row.losses for row in rows_of(season))


@pytest.mark.parametrize(
    ("format_", "preset", "why"),
    [
        ("round-robin", "six-player", "four players, or rules without partners"),
        ("rotation", "eight-player", "four players, or rules without partners"),
        ("swiss", "cutthroat", "need an individual format"),
    ],
)
def test_a_league_refuses_rules_that_its_format_cannot_seat(db, format_, preset, why):
    with pytest.raises(BadRequest, match=why):
        season_of(0, format_, rules={"preset": preset})
