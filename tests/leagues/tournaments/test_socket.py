"""A tournament's page as it changes, and what that costs."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.live import fragments
from games.live.consumer import RECONNECT
from games.players.accounts.blocks import block
from games.tables.storage.store import load
from leagues.tournaments import chat
from leagues.tournaments.live import consumer
from leagues.tournaments.live.page import Page
from leagues.tournaments.live.you import Viewer
from leagues.tournaments.models import Tournament
from tests.games.tables.builders import client_for, play_out_the_hand
from tests.games.tables.pages import words_in
from tests.leagues.tournaments.builders import enter_pair, game_of, hosted, start, started, team, win


def watch(sockets, tournament, player=None):
    return sockets.open(f"/ws/tournaments/{tournament.pk}", client_for(player))


def refresh(sockets):
    check = consumer.TournamentConsumer.periodic_check
    sockets.runner.run(check.check(list(check.sockets)))


def test_the_start_summons_a_player_on_any_page_and_again_on_the_tournaments_if_that_was_lost(sockets):
    tournament = hosted()
    player = enter_pair(tournament, team="T1").players[0]
    enter_pair(tournament)
    bell = sockets.open("/ws/notices", client_for(player))
    start(tournament)
    summons = f'href="/tables/{game_of(tournament, "T1").table_id}/" data-summons'

    bell.wait_for(lambda: summons in bell.html)
    assert summons in watch(sockets, tournament, player).parts["you"]


def test_a_new_score_is_read_once_for_everyone_and_sends_only_its_game(sockets, monkeypatch):
    tournament = started("double", 16)
    pages = [watch(sockets, tournament, player) for player in (None, *team(tournament, "T1").players)]
    table = play_out_the_hand(load(game_of(tournament, "T8").table_id))
    readings = []
    monkeypatch.setattr(consumer, "Page", lambda *arguments: readings.append(1) or Page(*arguments))

    refresh(sockets)

    assert len(readings) == 1
    for page in pages:
        update = page.receive()
        assert update.count("hx-swap-oob") == 1
        assert all(str(abs(total)) in words_in(update) for total in table.game.standing.totals)
    refresh(sockets)
    assert all(sockets.runner.run(page.communicator.receive_nothing(0.01)) for page in pages)


def test_a_larger_event_takes_no_more_queries_and_no_more_of_the_fragment_caches(db):
    costs = []
    for pairs in 8, 32:
        tournament = win(started("double", pairs), "T1")
        chat.say(tournament, tournament.host, "Welcome")
        viewers = [Viewer(pk, None, False) for pk in (None, *tournament.entrants.values_list("player", flat=True))]
        with CaptureQueriesContext(connection) as queries:
            page = Page(tournament, viewers)
            parts = {part for viewer in viewers for part in page.parts(viewer).values()}
        assert all(map(str, parts))
        costs.append((len(queries), fragments._form.cache_info().misses, fragments._render_once.cache_info().misses))
    assert costs[0] == costs[1]


def test_chat_reaches_everyone_but_whoever_has_blocked_the_speaker(sockets):
    tournament = hosted()
    ann, bob = enter_pair(tournament).players
    cat = enter_pair(tournament).players[0]
    block(cat, ann)
    hearing, deaf = watch(sockets, tournament), watch(sockets, tournament, cat)
    chat.say(tournament, ann, "First")
    chat.say(tournament, bob, "Second")
    refresh(sockets)

    assert "First" in hearing.receive()
    assert "Second" in deaf.receive()
    assert "First" not in deaf.html


def test_hiding_a_tournament_turns_its_spectators_away(sockets):
    tournament = hosted()
    page = watch(sockets, tournament)
    Tournament.objects.update(is_hidden=True)
    refresh(sockets)

    assert page.close_code() == RECONNECT
    assert sockets.connect(f"/ws/tournaments/{tournament.pk}").close_code() == RECONNECT
    assert "Starts" in watch(sockets, tournament, tournament.host).html
