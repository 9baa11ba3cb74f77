from dataclasses import replace

import pytest

from games.engine import Rules
from games.engine.records.record import replay
from games.live.refusals import Forbidden, Refused
from games.tables import terms
from games.tables.board.page import fragments
from games.tables.board.table_view import table_view
from games.tables.play.the_rest import take_the_rest
from games.tables.play.undoing import undo
from games.tables.state import Occupant, Person
from tests.games.engine.random_play import walk
from tests.games.engine.unseen import rearrange_unseen
from tests.games.replays.games import record
from tests.games.tables.api.callers import Caller, ok
from tests.games.tables.builders import client_for, guest, latest, unsaved
from tests.games.tables.claims import SURE, on_lead
from tests.games.tables.pages import press, table_page, told

pytestmark = pytest.mark.django_db
OFFER = "The rest are mine"


def test_one_tap_plays_the_hand_out_once_as_ordinary_moves():
    ann = guest("Ann")
    table, client = on_lead(ann, fixed_hands=1), client_for(ann)
    assert OFFER in table_page(client, table)
    assert OFFER not in table_page(client_for(), table)
    press(client, table, "the-rest", turn=table.turn - 1)
    assert latest(table) == table

    press(client, table, "the-rest", turn=table.turn)
    ended = latest(table)
    assert (ended.game.hand.tricks, ended.status, ended.assisted) == ((13, 0, 0, 0), "finished", False)
    assert replay(record(table)) == ended.game
    assert told(press(client, table, "the-rest", turn=table.turn)) is None
    assert latest(table) == ended


def test_an_undo_takes_back_the_claim_and_no_more():
    ann = guest("Ann")
    table = on_lead(ann)
    assert undo(table.id, ann, take_the_rest(table.id, ann, table.turn).turn).game == table.game


def test_a_claim_that_depends_on_the_lie_is_neither_offered_nor_allowed():
    """With six spades, one other seat might hold the other seven."""
    ann = guest("Ann")
    table = on_lead(ann, SURE.replace("8S", "QH"))
    assert OFFER not in table_page(client_for(ann), table)
    with pytest.raises(Refused, match="however the others lie"):
        take_the_rest(table.id, ann, table.turn)


def test_it_is_not_for_tables_without_hints():
    ann = guest("Ann")
    table = on_lead(ann, kind=terms.LESSON)
    assert OFFER not in table_page(client_for(ann), table)
    with pytest.raises(Forbidden):
        take_the_rest(table.id, ann, table.turn)


def test_a_program_takes_the_rest():
    ann = guest("Ann")
    table, caller = on_lead(ann), Caller(ann)
    assert caller.table(table)["can_take_the_rest"]
    assert ok(caller.post(f"tables/{table.id}/the-rest", turn=table.turn))["tricks"] == [13, 0, 0, 0]
    assert caller.post(f"tables/{table.id}/the-rest", turn=table.turn).status_code == 409


def test_the_page_is_the_same_however_the_hidden_cards_lie():
    def html(state):
        return "".join(map(str, fragments(table_view(state, 1)).values()))

    offers = set()
    for seed in range(12):
        for game in (step.game for step in walk(Rules(), seed, hands=1) if len(step.game.hand.plays) > 32):
            if (seat := game.to_act) is not None:
                seats = [Occupant(bot="easy")] * 4
                seats[seat] = Occupant(Person(1, "Ann", True))
                state = unsaved(game, *seats)
                assert html(state) == html(replace(state, game=rearrange_unseen(game, seat, seed)))
                offers.add(OFFER in html(state))
    assert offers == {True, False}
