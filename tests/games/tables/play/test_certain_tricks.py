import pytest

from games.engine.game import Standing
from games.engine.hand import Deal
from games.engine.records.record import write_deal
from games.engine.rules import Rules
from games.tables import tasks
from games.tables.models import By, Kind
from games.tables.play.practice import open_practice
from games.tables.state import MoveEntry, Occupant, Person
from games.tables.timing.schedule import is_a_formality
from tests.games.engine.positions import dealt, position
from tests.games.replays.games import record
from tests.games.tables.builders import act, latest, member, run_due, unsaved

WILLING, UNWILLING = Person(1, "Ann", True, finish_certain=True), Person(2, "Bob", True)
BOT = Occupant(bot="easy")


@pytest.mark.parametrize(
    ("seats", "is_finished"),
    [
        ((Occupant(WILLING), BOT), True),
        ((Occupant(WILLING), Occupant(UNWILLING)), False),
        ((Occupant(WILLING), Occupant(UNWILLING, "medium")), True),
        ((BOT, BOT), False),
    ],
)
def test_everyone_who_is_playing_must_have_asked(seats, is_finished):
    game = position("AS KS", others=["2H 3H", "4H 5H", "6H 7H"])
    assert is_a_formality(unsaved(game, *seats, BOT, BOT)) == is_finished


def test_a_last_trick_and_an_ending_in_doubt_are_left_to_be_played():
    for game in position("AS", others=["2H", "4H", "6H"]), position("AS QS", others=["KS 3H", "4H 5H", "6H 7H"]):
        assert not is_a_formality(unsaved(game, Occupant(WILLING), BOT, BOT, BOT))


def test_the_site_plays_out_a_certain_hand_once_and_ends_the_game(queue):
    """Seat 3 holds every spade."""
    copied = [MoveEntry(Kind.DEAL, By.COPY, data=write_deal(Deal(3, dealt().hand.held)))]
    rules, mia = Rules(blind_nil=0, fixed_hands=1), member(finish_certain=True)
    table = open_practice(rules, Standing((0, 0), (0, 0)), copied, mia, 0, "easy")
    at_the_lead = run_due(act(table, "bid 1"))
    [(table_id, turn)] = [arguments for name, arguments, _eta in queue if name == tasks.finish_hand.name]

    tasks.finish_hand(table_id, turn - 1)
    assert latest(table) == at_the_lead
    tasks.finish_hand(table_id, turn)
    ended = latest(table)
    assert (ended.game.hand.tricks, ended.status, ended.winner) == ((0, 0, 0, 13), "finished", 1)
    assert list(record(table)["hands"][0]["made_by"].values()).count("site") == 52
    tasks.finish_hand(table_id, turn)
    assert latest(table) == ended
