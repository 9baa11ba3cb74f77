"""The benchmark's side of the database. These run inside the site, through a `console`. Times are Unix times."""

import time
from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from games.players.models import Player
from games.tables.models import Kind, Move
from games.tables.wording.rules import CLOCKS
from leagues.tournaments.changes import changing
from leagues.tournaments.models import CHECK_IN, Tournament
from leagues.tournaments.running.minding import in_play
from tests.benchmarks.load.tables import session_cookie
from tests.leagues.tournaments.builders import end, enter_pair, hosted
from tests.stack.harness.waiting import wait_until

_PATIENCE = 120  # seconds


def fill(format_, pairs):
    """A tournament in which everyone has checked in. Returns its id and their cookies."""
    host = Player.objects.create_user(f"host-{format_}")
    players = [Player.objects.create_user(f"{format_}-{number}") for number in range(2 * pairs)]
    starts_at = timezone.now() + CHECK_IN
    tournament = hosted(format_, host, size=pairs, seeding="rating", clock=max(CLOCKS), starts_at=starts_at)
    with transaction.atomic():
        for one, other in zip(players[::2], players[1::2], strict=True):
            enter_pair(tournament, one, other)
    return tournament.pk, [session_cookie(player) for player in players]


def start_in(tournament_id, seconds):
    """The site is left to notice the moment by itself."""
    with changing(tournament := Tournament.objects.get(pk=tournament_id)):
        tournament.starts_at = timezone.now() + timedelta(seconds=seconds) - tournament.lost
    return tournament.start.timestamp()


def end_games(tournament_id, leaving):
    """Returns the moment just before the last of them ended."""
    rng, moment = Random(1), None
    for game in list(in_play(Tournament.objects.get(pk=tournament_id)))[leaving:]:
        moment = time.time()
        end(game, rng.randrange(2))
    return moment


def when_dealt(tournament_id, number, tables):
    """When another connection can first see a deal at so many of a round's tables."""
    games = {"table__tournament_game__tournament": tournament_id, "table__tournament_game__round": number}
    deals = Move.objects.filter(kind=Kind.DEAL, **games).values("table").distinct()
    wait_until(lambda: deals.count() == tables, f"round {number} to be dealt", _PATIENCE)
    return time.time()
