import pytest

from games.players.models import Player
from games.tables.models import Reason, Status, Table
from games.tables.seats import leaving, seating
from games.tables.storage.store import load
from tests.games.tables.builders import SEED, client_for, guest, guests, latest, member, play_to_end, run_due, table_of
from tests.games.tables.pages import press, table_page, told

pytestmark = pytest.mark.django_db


def seats(table):
    """Such as "Ann - easy Bob+medium", where a bot holds Bob's seat."""
    names = ("+".join(filter(None, (person and person.name, bot))) for person, bot in latest(table).seats)
    return " ".join(name or "-" for name in names)


def table_behind(response):
    return load(response.url.split("/")[2])


def test_play_now_seats_a_visitor_with_three_bots_and_deals(client):
    table = table_behind(client.post("/play/"))
    assert seats(table) == f"{Player.objects.get(is_guest=True).name} expert expert expert"
    assert "Show my cards" in table_page(client, table)
    assert table.id in client.get("/").text
    assert table.id not in client_for().get("/").text


def test_a_visitor_picks_a_name_and_sits_down_then_moves_to_another_seat(client):
    table = table_of(guest("Ann"))
    press(client, table, "sit", 1, name="Eve")
    assert seats(table) == "Ann Eve - -"
    press(client, table, "sit", 2)
    assert seats(table) == "Ann - Eve -"


def test_a_member_sits_under_their_own_name_and_sitting_twice_counts_once():
    table, client = table_of(guest("Ann")), client_for(member("Mia"))
    for _ in range(2):
        assert told(press(client, table, "sit", 3, name="Impostor")) is None
    assert (seats(table), latest(table).version) == ("Ann - - Mia", table.version + 1)


@pytest.mark.parametrize(
    ("seat", "reason"), [(0, "That seat is taken."), (1, "That seat is taken."), (4, "There is no such seat.")]
)
def test_asking_for_a_seat_that_is_not_open_keeps_the_one_held(seat, reason):
    ann, bob = guests(2)
    table = table_of(ann, "easy", bob)
    assert told(press(client_for(bob), table, "sit", seat)) == reason
    assert latest(table) == table


def test_play_starts_when_the_last_seat_is_taken_and_nobody_sits_after_that():
    ann, bob, cat = guests(3)
    table = table_of(ann, "easy", "easy")
    press(client_for(bob), table, "sit", 3)
    assert latest(table).to_act == 0
    assert told(press(client_for(cat), table, "sit", 1)) == "The game has already started."


def test_a_table_that_is_not_there_is_not_found_and_makes_no_guest(client):
    assert client.get("/tables/nowhere/").status_code == 404
    assert client.post("/tables/nowhere/sit/1/", {"name": "Eve"}).status_code == 404
    assert not Player.objects.exists()


def test_the_host_starts_with_bots_in_the_empty_seats_and_a_double_click_counts_once():
    ann, bob = guests(2)
    table, client = table_of(ann, bob, "medium"), client_for(ann)
    press(client, table, "start", level="easy")
    started = latest(table)
    assert (seats(table), started.status) == ("Ann Bob medium easy", Status.PLAYING)
    assert told(press(client, table, "start", level="easy")) is None
    assert latest(table) == started


def test_nobody_but_the_host_can_start():
    ann, bob, outsider = guests(3)
    table = table_of(ann, bob)
    for player in (bob, outsider):
        assert told(press(client_for(player), table, "start")) == "Only the host can start the game."
    assert latest(table) == table


def test_a_bot_of_no_known_level_is_refused():
    table = table_of(host := guest())
    assert "There is no such bot" in told(press(client_for(host), table, "start", level="psychic"))
    assert latest(table) == table


def test_a_host_who_leaves_before_the_start_opens_the_seat_and_hands_over_the_table():
    ann, bob = guests(2)
    table = table_of(ann, bob)
    press(client_for(ann), table, "leave")
    assert (seats(table), latest(table).host_id) == ("- Bob - -", bob.pk)


def test_a_bot_plays_for_someone_who_leaves_until_they_take_the_seat_back():
    ann, *_ = players = guests()
    table, client = table_of(*players), client_for(ann)
    press(client, table, "leave")
    assert seats(table) == "Ann+medium Bob Cat Dan"
    assert run_due(table).to_act == 1
    assert "Take my seat back" in table_page(client, table)

    press(client, table, "take-back")
    assert seats(table) == "Ann Bob Cat Dan"


@pytest.mark.parametrize("bots", [0, 3], ids=["waiting", "playing"])
def test_the_last_person_to_leave_closes_the_table_for_good(bots):
    table = table_of(host := guest(), *["easy"] * bots, listed=True)
    closed = leaving.leave(table.id, host)
    assert (closed.status, closed.reason, closed.due_at) == (Status.ABORTED, Reason.DESERTED, None)
    assert table.id not in client_for(host).get("/").text

    assert told(press(client_for(), table, "sit", 1, name="Eve")) == "This table has closed."
    press(client_for(host), table, "take-back")
    assert latest(table) == closed


def test_a_rematch_keeps_the_rules_and_seats_with_new_cards_and_waits_for_the_other_person():
    ann, bob = guests(2)
    old = play_to_end(table_of(ann, "easy", "medium", bob, fixed_hands=1, nil=50))
    new = table_behind(press(client_for(bob), old, "rematch"))
    assert (seats(new), new.rules) == ("- easy medium Bob", old.rules)
    assert Table.objects.get(pk=new.id).seed != SEED
    assert "Join the rematch" in table_page(client_for(ann), old)

    for player in (bob, ann, ann):
        assert table_behind(press(client_for(player), old, "rematch")).id == new.id
    assert (seats(new), latest(new).status) == ("Ann easy medium Bob", Status.PLAYING)


def test_a_rematch_that_was_deserted_can_be_asked_for_again():
    ann, bob = guests(2)
    old = play_to_end(table_of(ann, bob, "easy", "easy", fixed_hands=1))
    leaving.leave(seating.rematch(old.id, ann).id, ann)
    again = seating.rematch(old.id, bob)
    assert (seats(again), again.status) == ("- Bob easy easy", Status.WAITING)


def test_someone_late_for_a_rematch_gets_their_seat_from_the_bot_that_took_it():
    ann, bob = guests(2)
    old = play_to_end(table_of(ann, bob, "easy", "easy", fixed_hands=1))
    started = seating.start_with_bots(seating.rematch(old.id, ann).id, ann, "medium")
    joined = seating.rematch(old.id, bob)
    assert (joined.id, seats(joined), joined.game) == (started.id, "Ann Bob easy easy", started.game)


def test_there_is_no_rematch_before_the_end():
    ann, *_ = players = guests()
    assert told(press(client_for(ann), table_of(*players), "rematch")) == "The game is not over yet."
    assert Table.objects.count() == 1
