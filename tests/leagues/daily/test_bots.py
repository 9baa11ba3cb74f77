"""Only the player's choices differ."""

from games.bots.levels import LEVELS
from games.bots.search import loading
from games.engine import Bid
from games.tables import tasks
from games.tables.models import Kind, Move
from games.tables.storage.store import load
from leagues.daily.playing import play_today
from tests.games.tables.builders import act, client_for, guest, plain_action
from tests.leagues.daily.days import marks, play


def actions_until(attempt, timeline, condition, late=0):
    """Through the worker's own task, which comes `late` seconds after each turn is due."""
    before = load(attempt.table_id).version
    while not condition(state := load(attempt.table_id)):
        if state.due_at:
            timeline.traveller.move_to(state.due_at.timestamp() + late)
            tasks.advance(state.id, state.turn)
        else:
            act(state, str(plain_action(state)))
    moves = Move.objects.filter(table=attempt.table_id, kind=Kind.ACTION, number__gt=before)
    return list(moves.values_list("seat", "text"))


def six_books_of_hand(number):
    return lambda state: len(state.game.sheet) == number - 1 and len(state.game.hand.plays) == 24


def test_the_experts_answer_the_same_choices_with_the_same_cards_however_late_the_worker_is(timeline):
    loading.load_now()
    ann, bob = play_today(guest("Ann")), play_today(guest("Bob"))
    on_time = actions_until(ann, timeline, six_books_of_hand(1))
    assert len(on_time) == 28
    assert actions_until(bob, timeline, six_books_of_hand(1), late=60) == on_time


def test_after_different_first_hands_the_second_is_played_alike(timeline):
    loading.load_now()
    ahead, behind = play(play_today(guest("Ann")), 1, hands=1), play(play_today(guest("Bob")), 11, hands=1)
    assert load(ahead.table_id).game.standing != load(behind.table_id).game.standing
    one, other = (actions_until(attempt, timeline, six_books_of_hand(2)) for attempt in (ahead, behind))
    assert len(one) == 28
    assert one == other


def test_no_stand_in_moves_while_the_kernel_loads_and_the_page_can_say_why(timeline, monkeypatch):
    monkeypatch.setattr(loading, "is_ready", lambda: False)
    attempt = play_today(ann := guest())
    state = load(attempt.table_id)
    state = state if state.due_at else act(state, str(Bid(3)))
    timeline.wait(12)
    assert load(state.id).turn == state.turn
    assert "The bots are getting ready" in client_for(ann).get(attempt.table.get_absolute_url()).text


def test_a_bots_own_table_plays_itself_without_pauses(timeline, monkeypatch):
    monkeypatch.setitem(LEVELS, "expert", LEVELS["easy"])
    play_today(guest())
    mark = play(marks()[0], hands=3)
    while not (state := load(mark.table_id)).is_over:
        assert state.due_at == state.started_at  # time stands still
        tasks.advance(state.id, state.turn)
    assert len(state.game.sheet) == 4
