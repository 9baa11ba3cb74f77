"""The fault tests' side of the database. These run inside the site, through a `console`."""

import secrets
from datetime import timedelta
from functools import partial
from io import StringIO
from unittest.mock import patch

from celery import current_app
from django.conf import settings
from django.core.management import call_command
from django.db import transaction
from django.db.models import F
from django.test import Client
from django.utils import timezone

from games.engine.rules import Rules
from games.players import outbox
from games.players.mail import send_emails
from games.players.models import Player
from games.tables.automatic import play_out_the_hand
from games.tables.models import By, Kind, Move, Seat, Table, Uptime
from games.tables.play.dealing import deal
from games.tables.play.opening import open_table
from games.tables.state import Occupant, Person
from games.tables.storage.store import change, enqueue
from leagues.ranked.models import Engagement, Offence
from leagues.ratings.games import open_rated_table
from leagues.ratings.models import LedgerEntry, Pool, Rating
from leagues.tournaments import controls, entering, setup
from leagues.tournaments.models import Game as TournamentGame, Tournament
from leagues.tournaments.running.field import add_bot


@transaction.atomic
def open_game(seats):
    """One rated hand, with newcomers in `seats` and bots in the rest. Returns its id and their session cookies."""
    people = {seat: _newcomer() for seat in seats}
    occupants = [Occupant(Person.of(people[seat])) if seat in people else Occupant(bot="medium") for seat in range(4)]
    with patch("games.tables.play.opening.open_table", partial(open_table, clock=90)):  # to outlast a busy machine
        table = open_rated_table(Pool.PEOPLE if len(people) == 4 else Pool.BOTS, Rules(max_hands=1), occupants)
    Engagement.objects.bulk_create(Engagement(player=player, table_id=table.id) for player in people.values())
    return table.id, [_session_key(player) for player in people.values()]


def _newcomer():
    return Player.objects.create_user(f"p{secrets.token_hex(4)}", always_look=True)


def _session_key(player):
    client = Client()
    client.force_login(player)
    return client.cookies[settings.SESSION_COOKIE_NAME].value


@transaction.atomic
def run_clock_down(table_id, seconds_left):
    """As if the site had been up, and this turn had been thought about, for all but the last seconds of the clock."""
    due_at = timezone.now() + timedelta(seconds=seconds_left)
    table = Table.objects.get(pk=table_id)
    Table.objects.filter(pk=table_id).update(due_at=due_at)
    Uptime.objects.update(since=F("since") - timedelta(seconds=table.clock))
    return due_at.timestamp()


def clock_was_restarted(table_id):
    return Move.objects.filter(table=table_id, kind=Kind.CLOCK).exists()


def outcome(table_id):
    table, moves = Table.objects.get(pk=table_id), Move.objects.filter(table=table_id)
    people = Seat.objects.filter(table=table_id, player__isnull=False)
    played = moves.filter(kind=Kind.ACTION, by=By.PERSON).exclude(text="look")
    ratings = [Rating.objects.filter(player=seat.player_id) for seat in people]
    return {
        "ending": table.reason,
        "moves": [list(played.filter(seat=seat.number).values_list("text", flat=True)) for seat in people],
        "ledger_entries": [LedgerEntry.objects.filter(player=seat.player_id).count() for seat in people],
        "rated_games": [sum(rating.games for rating in own) for own in ratings],
        "moves_by_the_clock": moves.filter(by=By.CLOCK).count(),
        "seats_lost": moves.filter(kind=Kind.SEAT, player__isnull=False).exclude(text="").count(),
        "offences": Offence.objects.filter(table=table_id).count(),
    }


def is_rated(table_id):
    return LedgerEntry.objects.filter(game=table_id).exists()


def audit(*table_ids):
    printed = StringIO()
    call_command("audit", *table_ids, stdout=printed)
    return printed.getvalue().strip()


def send_task_for_later(table_id):
    """As for a bot's pause, which the tests' pace leaves out. It names no real turn, so it will do nothing."""
    enqueue(table_id, -1, timezone.now() + timedelta(minutes=10))


def worker_holds_a_task():
    return any(_ask_workers(1, "scheduled").values())


def workers_answering():
    return len(_ask_workers(2, "ping"))


def _ask_workers(count, question):
    with current_app.connection_for_write() as connection:  # a pooled one may be from before Redis restarted
        return getattr(current_app.control.inspect(limit=count, connection=connection), question)() or {}


def send_mail_to(addresses):
    send_emails((address, "Round 2 has begun.", "/leagues/") for address in addresses)


def outbox_rows():
    return [[str(email), email.number_of_retries or 0, email.message] for email in outbox.Email.objects.order_by("pk")]


def skip_the_pause_before_mail_is_retried():
    outbox.try_again_now(outbox.waiting())


@transaction.atomic
def bring_on_the_start(pairs_of_bots):
    """With the bots seeded between the first entries and the last, who then meet."""
    tournament = Tournament.objects.get()
    last = tournament.entries.last()
    tournament.entries.update(lot=0)
    tournament.entries.filter(pk=last.pk).update(lot=2)
    for _pair in range(pairs_of_bots):
        entry = tournament.entries.create(lot=1)
        add_bot(tournament, entry), add_bot(tournament, entry)
    Tournament.objects.update(starts_at=timezone.now())


def open_tournament():
    """Two rounds of one hand, for three people and a bot. Returns its id and their session cookies."""
    people = [_newcomer() for _ in range(3)]
    rules = Rules(max_hands=1).options()
    tournament = Tournament(name="Friday Night", host=people[0], format="swiss", rounds=2, rules=rules, clock=120)
    setup.create(tournament)
    for player in people:
        entering.enter(player, tournament)
    return tournament.pk, [_session_key(player) for player in people]


def start_tournament(tournament_id):
    tournament = Tournament.objects.get(pk=tournament_id)
    controls.start_now(tournament.host, tournament)


def table_of_round(tournament_id, number):
    return TournamentGame.objects.filter(tournament=tournament_id, round=number).values_list("table", flat=True).first()


def has_a_champion(tournament_id):
    return Tournament.objects.filter(pk=tournament_id, entries__place=1).exists()


def tournament_rounds_in_play():
    return list(TournamentGame.objects.filter(state="in play").values_list("round", flat=True))


def let_bots_finish(table_id):
    while not play_out_the_hand(table_id).is_over:
        change(table_id, deal)
