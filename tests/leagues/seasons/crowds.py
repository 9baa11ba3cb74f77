"""Large seasons, made in bulk: the services would take minutes to enter and settle them one by one."""

from random import Random

from games.players.models import Player
from leagues.rosters import RosterRow
from leagues.seasons.models import Entry, EntryStatus, Fixture, Member, Outcome, RoundStatus
from leagues.seasons.schedule.rounds import move_on
from tests.leagues.seasons.builders import season_of


def crowded_season(entries, format="round-robin", **fields):
    season = season_of(0, format, days=3 * entries, **fields)
    division, size = season.divisions.get(), season.entry_size
    names = [f"s{season.pk}p{number}" for number in range(entries * size)]
    players = Player.objects.bulk_create(
        Player(username=name, username_key=name, email=f"{name}@example.com") for name in names
    )
    made = Entry.objects.bulk_create(
        Entry(season=season, division=division, status=EntryStatus.ACTIVE, lot=lot) for lot in range(entries)
    )
    Member.objects.bulk_create(
        Member(season=season, entry=made[number // size], player=player) for number, player in enumerate(players)
    )
    return season


def give_results(season, fixtures):
    """At random, but the same on every run."""
    fixtures = list(fixtures.filter(outcome=Outcome.PENDING))
    random = Random(fixtures[0].round.number)
    for fixture in fixtures:
        fixture.outcome, fixture.points = Outcome.PLAYED, random.sample(range(-200, 600), 2)
        fixture.winner = fixture.points.index(max(fixture.points))
        fixture.margins = [random.randrange(-150, 150) for _ in range(season.duplicate_hands)] or None
    columns = ["outcome", "points", "winner", "margins"]
    Fixture.objects.bulk_create(fixtures, update_conflicts=True, update_fields=columns, unique_fields=["pk"])


def play_rounds(season, count):
    """Publishing is skipped, so nobody is told."""
    for _ in range(count):
        round_ = season.rounds.exclude(status=RoundStatus.CLOSED).first()
        give_results(season, round_.fixtures)
        season.rounds.filter(pk=round_.pk).update(status=RoundStatus.CLOSED)
        move_on(season)


def roster_of(players):
    return [RosterRow(row + 2, f"Player {row}", f"p{row}@example.org", f"Team {row // 2}") for row in range(players)]
