import pytest

from games.live import limits
from games.players.models import Player
from games.tables.api import long_polling
from games.tables.models import Seat
from games.tables.seats import chat, hosting, seating
from tests.games.replays.games import end
from tests.games.tables.api.callers import Caller, ok
from tests.games.tables.builders import act, guests, table_of
from tests.leagues.seasons.builders import running

pytestmark = pytest.mark.usefixtures("sockets")  # for its channel layer and database thread


@pytest.fixture
def meanwhile(monkeypatch):
    """Does something just after a waiting caller's first read as a listener. Only a push can then tell them."""

    def arrange(event):
        in_database, events = long_polling.in_database, [event]

        async def read_then_act(*arguments):
            state = await in_database(*arguments)
            if events:
                await in_database(events.pop())
            return state

        monkeypatch.setattr(long_polling, "in_database", read_then_act)

    monkeypatch.setattr(long_polling, "_READ_EVERY", 3600)
    return arrange


def wait(player, table, timeout=10):
    return ok(Caller(player).get(f"tables/{table.id}/wait?timeout={timeout}"))


def test_a_push_wakes_the_caller_at_their_turn_and_not_before(meanwhile):
    players = guests()
    table = table_of(*players)
    meanwhile(lambda: act(table, "look, bid 3, look, bid 2"))
    view = wait(players[2], table)
    assert (view["to_act"], view["bids"]) == (2, ["3", "2", None, None])


def test_chat_at_the_table_does_not_spoil_the_wait(meanwhile):
    players = guests()
    table = table_of(*players)
    meanwhile(lambda: (chat.say(table.id, players[0], "Hello"), act(table, "look, bid 3")))
    assert wait(players[1], table)["to_act"] == 1


def test_a_spectator_who_was_turned_away_during_the_wait_is_refused(meanwhile):
    *players, spectator = guests(5)
    table = table_of(*players)
    meanwhile(lambda: hosting.set_spectators(table.id, players[0], False))
    assert Caller(spectator).get(f"tables/{table.id}/wait?timeout=0.2").status_code == 403


def test_an_address_may_hold_only_so_many_waits(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"waits-address": "1"}
    players = guests()
    path = f"tables/{table_of(*players).id}/wait?timeout=0.01"
    with limits.holding("waits-address", "127.0.0.1"):
        assert Caller(players[1]).get(path).status_code == 429
    assert Caller(players[1]).get(path).status_code == 200


def test_the_end_of_the_game_wakes_a_spectator(meanwhile):
    *players, spectator = guests(5)
    table = table_of(*players)
    meanwhile(lambda: end(table))
    assert wait(spectator, table)["status"] == "finished"


def test_a_lost_push_is_made_up_for_by_reading(meanwhile, monkeypatch):
    players = guests()
    table = table_of(*players)
    meanwhile(lambda: act(table, "look, bid 3"))
    monkeypatch.setattr("games.tables.storage.store.broadcast", lambda group, message: None)
    monkeypatch.setattr(long_polling, "_READ_EVERY", 0.01)
    assert wait(players[1], table)["to_act"] == 1


def test_a_caller_whose_turn_it_is_does_not_wait(monkeypatch):
    players = guests()
    monkeypatch.delattr(long_polling, "_listen")
    assert wait(players[0], table_of(*players))["to_act"] == 0


def test_the_wait_times_out_with_the_table_as_it_stands_and_counts_as_being_there():
    players = guests()
    table = table_of(*players)
    assert wait(players[1], table, 0.05).items() >= {"to_act": 0, "seat": 1, "status": "playing"}.items()
    assert Seat.objects.get(seen_at__isnull=False).number == 1


def test_no_hand_is_shown_if_the_game_came_to_count_for_a_league_during_the_wait(meanwhile):
    *others, last = (member.player for member in running(4, "open").members.all())
    table = table_of(*others, fixed_hands=1)
    Player.objects.update(always_look=True)
    meanwhile(lambda: seating.sit(table.id, last, 3))
    view = wait(others[0], table)
    assert (view["status"], view["hand"]) == ("playing", None)
