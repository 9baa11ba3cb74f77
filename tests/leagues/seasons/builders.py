"""Leagues, seasons and results in a few words. Everything goes through the services, as the pages do."""

from datetime import timedelta
from itertools import count

from django.utils import timezone

from games.engine.presets import parse_rules
from games.players.models import Player
from games.tables.storage.store import load
from leagues.seasons import setup
from leagues.seasons.entries import entering
from leagues.seasons.models import League, Member, Outcome, RoundStatus, Season
from leagues.seasons.queries import named_fixtures
from leagues.seasons.results import recording
from leagues.seasons.schedule import arranging, rounds
from leagues.seasons.standings import standings
from leagues.seasons.tasks import record_results
from tests.games.tables.builders import play_to_end

_numbers = count(1)


def person(name=None, **fields):
    """A member with no password, which is quick to make. `client_for` logs one in."""
    name = name or f"Player{next(_numbers)}"
    return Player.objects.create_user(name, f"{name.lower()}@example.com", None, **fields)


def league_of(organiser=None, name="Tuesday League", **fields):
    organiser, league = organiser or person(), League(name=name, **fields)
    setup.save_league(organiser, league, [organiser])
    return league


def organiser_of(subject):
    """Of a league, or of anything in one."""
    return subject.league.organisers.order_by("pk").first()


def season_of(entries=4, format="round-robin", league=None, divisions=("Main",), rules=None, days=70, **fields):
    """A season that is taking entries, from today. `rules` are options, and make a game one hand unless given."""
    league, today = league or league_of(), timezone.now().date()
    fields = {"name": "Spring", "time_zone": "UTC", "starts_on": today, "ends_on": today + timedelta(days - 1)} | fields
    options = parse_rules({"fixed_hands": 1} if rules is None else rules).options()
    season = Season(league=league, format=format, rules=options, **fields)
    setup.create_season(organiser_of(league), season, divisions)
    for _ in range(entries):
        enter(season)
    return season


def enter(season, *players, team="", division=None):
    """An entry of these players, made up with new ones. Earlier entries have the better lots, so draws repeat."""
    players = [*players, *(person() for _ in range(season.entry_size - len(players)))]
    members = [Member(player=player) for player in players]
    entry = entering.add_entry(organiser_of(season), season, members, team, division, "")
    entry.lot = entry.pk
    entry.save(update_fields=["lot"])
    return entry


def start(season):
    rounds.start_season(organiser_of(season), season)
    return season


def publish(season):
    """Publish the next draft, and return it."""
    round_ = season.rounds.filter(status=RoundStatus.DRAFT).first()
    rounds.publish(organiser_of(season), round_)
    return round_


def running(*arguments, **options):
    """A `season_of` whose first round is open."""
    season = start(season_of(*arguments, **options))
    publish(season)
    return season


def unplayed(season):
    """The published fixtures that have no result."""
    found = named_fixtures().filter(round__season=season, round__status=RoundStatus.OPEN, outcome=Outcome.PENDING)
    return list(found)


def players_at(fixture):
    """In seat order."""
    return [place.player for place in fixture.places.all()]


def rule(fixture, points=None):
    """Give a result by a ruling. Unless `points` say otherwise, the side with the earliest entry wins 500 to 300."""
    if points is None:
        earliest = [min(entry.pk for entry in entries) for entries in fixture.side_entries()]
        points = [500 if pk == min(earliest) else 300 for pk in earliest]
    recording.correct(organiser_of(fixture), fixture, points, "Played at the club")
    return fixture


def seat(fixture):
    """Check everyone in, and return the state of the table that opens."""
    for player in players_at(fixture):
        arranging.check_in(player, fixture)
    return load(fixture.table_id)


def play(fixture):
    """Really play the fixture's table, and record its result as the periodic task would."""
    state = play_to_end(seat(fixture))
    record_results()
    fixture.refresh_from_db()
    return state


def finish(season, settle=rule):
    """Publish every round that is left and `settle` its fixtures. It is for a season whose rounds close themselves."""
    while (fixtures := unplayed(season)) or season.rounds.filter(status=RoundStatus.DRAFT).exists():
        for fixture in fixtures:
            settle(fixture)
        if not fixtures:
            publish(season)
    season.refresh_from_db()
    return season


def rows_of(season, level=1):
    """A division's standings."""
    return list(standings(season).values())[level - 1]
