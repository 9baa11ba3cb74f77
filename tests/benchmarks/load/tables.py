"""The benchmark's side of the database. These run inside the site, through `Site.python`."""

from random import Random

from django.conf import settings
from django.db import transaction
from django.test import Client

from games.bots.levels import choose_action
from games.engine.rules import Rules
from games.engine.view import seat_view
from games.players.models import Player
from games.tables.models import By, Kind, Move, Table
from games.tables.play.dealing import deal
from games.tables.play.opening import open_table
from games.tables.state import MoveEntry, Occupant, Person
from games.tables.storage.log import history
from games.tables.storage.store import change
from games.tables.timing.schedule import next_due

_RULES = Rules(target=2000)  # so that no game ends while it is being timed
_CLOCK = 900


def fill(count, bots, prefix="p"):
    """Each table is some way into a game, so that bids, tricks, scores and deals come in real shares."""
    rng, tables = Random(1), []
    for number in range(count):
        with transaction.atomic():
            players = [
                Player.objects.create_user(f"{prefix}{number}-{seat}", always_look=True)
                for seat in range(1 if bots else 4)
            ]
            seats = [Occupant(Person.of(player)) for player in players] + [Occupant(bot="expert")] * (4 - len(players))
            table = open_table(_RULES, seats, None, clock=_CLOCK)
            change(table.id, lambda draft: _play_ahead(draft, rng))
        tables.append({"id": table.id, "cookies": [session_cookie(player) for player in players]})
    return tables


def start_a_game_of_experts():
    """Its first move starts the compiler."""
    open_table(Rules(max_hands=1), [Occupant(bot="expert")] * 4, None)


def _play_ahead(draft, rng):
    """It stops at a person's turn, so that nothing happens before the sockets are open."""
    turns = rng.randrange(3 * 56)
    deal(draft)
    while draft.state.turn < turns or draft.state.seats[draft.state.to_act].bot:
        seat = draft.state.to_act
        action = choose_action("easy", seat_view(draft.state.game, seat), rng)
        draft.add(MoveEntry(Kind.ACTION, By.COPY, seat, text=str(action)))
        deal(draft)


def session_cookie(player):
    client = Client()
    client.force_login(player)
    return f"{settings.SESSION_COOKIE_NAME}={client.cookies[settings.SESSION_COOKIE_NAME].value}"


def moves_by_people(ids):
    return Move.objects.filter(table__in=ids, kind=Kind.ACTION, by=By.PERSON).exclude(text="look").count()


def bot_lags(ids):
    return [lag for _at, lag in timed_bot_lags(ids)]


def timed_bot_lags(ids):
    """For each bot's move, when it was committed, and how many seconds that was after the end of its pause."""
    lags = []
    for table in Table.objects.filter(pk__in=ids):
        steps = [(move, state) for move, state in history(table) if move.text != "look"]
        for (_move, before), (last, then), (move, _state) in zip(steps, steps[1:], steps[2:], strict=False):
            if move.by == By.BOT:
                lags.append((move.at.timestamp(), (move.at - next_due(before, then, last.at)).total_seconds()))
    return lags
