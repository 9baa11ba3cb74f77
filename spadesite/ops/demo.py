"""A site with something on it: rated games, a league in mid-season and tournaments, all really played by bots."""

import secrets
from dataclasses import replace
from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from games.bots.levels import choose_action
from games.engine import PRESETS, seat_view
from games.players.models import Notice, Player
from games.tables.models import By, Kind, Reason, Table
from games.tables.play.dealing import deal
from games.tables.play.ending import finish
from games.tables.state import MoveEntry, Occupant, Person
from games.tables.storage.store import Draft, change
from games.tables.timing.uptime import beat
from leagues.pairing.events import Format
from leagues.ratings import boards
from leagues.ratings.games import open_rated_table
from leagues.ratings.models import Board, Pool
from leagues.seasons import nightly, setup
from leagues.seasons.entries import entering, invitations
from leagues.seasons.models import League, Outcome, Round, Season
from leagues.seasons.results import recording
from leagues.seasons.schedule import arranging, rounds
from leagues.tournaments import entering as tournament_entering, setup as tournament_setup
from leagues.tournaments.models import Bots, Repeat, Status, Tournament
from leagues.tournaments.running import advancing, minding

_BIRDS = "Avocet Bittern Curlew Dunlin Egret Fulmar Godwit Hobby Ibis Jay Kestrel Linnet Merlin Nene Osprey Puffin"
_TEAMS = "Bag Ladies, Nil Desperandum, The Trumpets, Short Suited, Set Pieces, Deuces Wild, Low Leads, The Overbidders"
_ROUNDS_PLAYED = 4
_SHORT_GAME = replace(PRESETS["tournament"], max_hands=3)


def has_real_data() -> bool:
    """Staff accounts alone do not count: making the first admin is a usual first step."""
    return Player.objects.filter(is_staff=False).exists() or Table.objects.exists() or League.objects.exists()


class Demo:
    def __init__(self) -> None:
        self.random = Random()
        self.password = secrets.token_urlsafe(9)
        self.levels: dict[int, str] = {}

    @transaction.atomic
    def fill(self) -> Player:
        """Returns the league's organiser."""
        organiser = Player.objects.create_user("demo-organiser", password=self.password)
        players = [Player.objects.create_user(f"{name}-bot") for name in _BIRDS.split()]
        self.levels = {player.pk: "medium" if index % 3 else "easy" for index, player in enumerate(players)}
        self.play_rated_games(players)
        self.play_league(organiser, players)
        self.hold_tournaments(organiser, players)
        Notice.objects.filter(player__in=players).delete()
        # Or the activity page would count them as online.
        Player.objects.filter(is_staff=False).update(last_seen=timezone.now() - timedelta(hours=1))
        return organiser

    def play_rated_games(self, players: list[Player]) -> None:
        people = [Occupant(Person.of(player)) for player in players]
        for session in range(10):
            if session == 7:  # an earlier board, for today's to show movement against
                boards.take_snapshots()
                Board.objects.filter(date__lt=timezone.localdate()).delete()
                Board.objects.update(date=timezone.localdate() - timedelta(days=1))
            self.random.shuffle(people)
            for at in range(0, len(people), 4):
                self.play(open_rated_table(Pool.PEOPLE, PRESETS["quick"], people[at : at + 4]).id)
        for at in range(0, len(people), 4):
            self.play(open_rated_table(Pool.PAIRS, PRESETS["quick"], people[at : at + 4]).id)
            self.play(open_rated_table(Pool.BOTS, PRESETS["quick"], [people[at], *[Occupant(bot="medium")] * 3]).id)
        boards.take_snapshots()

    def play_league(self, organiser: Player, players: list[Player]) -> None:
        league = League(name="The Demo League", description="Its players are bots, and they really played its games.")
        setup.save_league(organiser, league, [organiser])
        today = timezone.localdate()
        start = today - timedelta(weeks=_ROUNDS_PLAYED)
        season = Season(
            league=league,
            name="Season 1",
            time_zone="UTC",
            starts_on=start,
            ends_on=start + timedelta(weeks=9, days=-1),
            rules=PRESETS["quick"].options(),
            knockout=4,
        )
        setup.create_season(organiser, season, ["Division 1"])
        for index, team in enumerate(_TEAMS.split(", ")):
            entry = entering.sign_up(players[2 * index], season, None, team)
            invitations.accept(players[2 * index + 1], entry.members.get(player=None))
        rounds.start_season(organiser, season)
        for week, round_ in enumerate(season.rounds.all()):  # they were drafted to begin today
            opens_on = start + timedelta(weeks=week)
            Round.objects.filter(pk=round_.pk).update(opens_on=opens_on, play_by=opens_on + timedelta(days=6))
        setup.announce(organiser, league, "Welcome. The top four pairs go through to the knockout.")

        for round_ in season.rounds.all()[:_ROUNDS_PLAYED]:
            nightly.take_snapshots(season, round_.opens_on)
            dates = {"opens_on": round_.opens_on, "play_by": round_.play_by}
            rounds.publish(organiser, round_)
            self.play_round(round_)
            Round.objects.filter(pk=round_.pk).update(**dates)
        nightly.keep_up(season)

    def play_round(self, round_: Round) -> None:
        for fixture in round_.fixtures.filter(outcome=Outcome.PENDING):
            for player in [place.player for place in fixture.places.all() if place.player]:
                arranging.check_in(player, fixture)
            assert fixture.table_id is not None
            self.play(fixture.table_id)
        recording.record_finished_tables()

    def hold_tournaments(self, host: Player, players: list[Player]) -> None:
        league, rules = League.objects.get(), _SHORT_GAME.options()
        cup = Tournament(name="The Demo Cup", format=Format.SINGLE.value, size=8, third_place=True, league=league)
        second_chance = Tournament(name="Second Chance", format=Format.DOUBLE.value, size=4)
        for tournament in cup, second_chance:
            tournament.host, tournament.rules = host, rules
            self.open_tournament(tournament, players[: 2 * tournament.size])
            self.play_tournament(tournament)
        weekly = Tournament(
            name="The Weekly Open",
            host=host,
            rules=PRESETS["tournament"].options(),
            bots=Bots.LINES,
            repeat=Repeat.WEEKLY,
            starts_at=(timezone.now() + timedelta(weeks=1)).replace(hour=19, minute=0, second=0, microsecond=0),
        )
        self.open_tournament(weekly, players[:6])

    def open_tournament(self, tournament: Tournament, players: list[Player]) -> None:
        tournament_setup.create(tournament)
        for one, other, team in zip(players[::2], players[1::2], _TEAMS.split(", "), strict=False):
            entry = tournament_entering.enter(one, tournament, with_partner=True, team=team)
            tournament_entering.accept(other, tournament, entry.invitation)

    def play_tournament(self, tournament: Tournament) -> None:
        """It is full, so it starts at once."""
        while tournament.status != Status.FINISHED:
            for game in minding.in_play(tournament):
                assert game.table_id is not None
                self.play(game.table_id)
            beat()  # a tournament stands still while the site is down
            advancing.advance(tournament.pk)
            tournament.refresh_from_db()
            assert tournament.status in (Status.RUNNING, Status.FINISHED)

    def play(self, table_id: str) -> None:
        """A whole game in one write, which is many times quicker than a write a move."""

        def decide(draft: Draft) -> None:
            while (outcome := draft.state.game.outcome) is None:
                deal(draft)
                seat = draft.state.to_act
                assert seat is not None
                person, level = draft.state.seats[seat]
                level = self.levels[person.id] if person else level
                action = choose_action(level, seat_view(draft.state.game, seat), self.random)
                draft.add(MoveEntry(Kind.ACTION, By.BOT, seat, text=str(action)))
            finish(draft, Reason(outcome.ending), outcome.winner)

        change(table_id, decide)
