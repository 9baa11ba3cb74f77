from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders

from games.bots.levels import LEVELS
from games.tables.characters import BY_SEAT, CHARACTERS, face_of
from games.tables.models import Kind, Move, Table
from games.tables.seats import hosting, leaving, seating
from games.tables.storage.audit import audit
from tests.games.replays.games import end, record, view
from tests.games.tables.builders import client_for, guest, latest, table_of
from tests.games.tables.pages import table_page, words_in

pytestmark = pytest.mark.django_db


def test_every_bot_has_a_face_of_its_own():
    names = [name for level in LEVELS for name in CHARACTERS[level]]
    symbols = ElementTree.parse(finders.find("bots.svg")).findall("{*}symbol")
    drawings = {it.get("id"): (it.get("fill"), *(part.get("href") for part in it)) for it in symbols}
    assert len({drawings[face_of(name)] for name in names}) == len(names) == 8 * len(LEVELS)
    assert set(BY_SEAT) <= set(names)
    assert (face_of("Wren 2"), face_of("Deep Blue")) == ("wren", "")


def test_my_expert_partner_is_the_same_wherever_i_sit_and_whoever_else_plays():
    ann = guest("Ann")
    assert table_of(ann, "expert", "expert", "expert").names == ("Ann", "Wren", "Finch", "Robin")
    assert table_of("expert", "expert", "expert", ann).names == ("Wren", "Finch", "Robin", "Ann")
    assert table_of(ann, "easy", "expert", "hard").names == ("Ann", "Dodo", "Finch", "Osprey")
    assert seating.start_with_bots(table_of(None, ann).id, ann, "expert").names == ("Robin", "Ann", "Wren", "Finch")


@pytest.mark.parametrize("team_size", [1, 2])
def test_eight_bots_of_one_level_are_all_different(team_size):
    assert set(table_of(*["easy"] * 8, players=8, team_size=team_size).names) == set(CHARACTERS["easy"])


def test_a_bot_keeps_its_name_and_face_through_a_swap_the_replay_the_record_and_the_rematch():
    ann = guest("Ann")
    table, client = table_of(ann, "easy", "easy"), client_for(ann)
    hosting.swap_seats(table.id, ann, 1, 2)
    hosting.swap_seats(table.id, ann, 1, 3)
    names = seating.start_with_bots(table.id, ann, "easy").names
    assert names == ("Ann", "Puffin", "Dodo", "Pipit")
    page = table_page(client, table)
    assert "bots.svg#dodo" in page
    assert "Dodo Partner bot" in words_in(page)

    end(table)
    assert tuple(player["name"] for player in record(table)["players"]) == names
    assert "bots.svg#pipit" in view(client, table, at=0)["seat-3"]
    assert seating.rematch(table.id, ann).names == names
    assert audit(table.id) == []


def test_a_game_whose_log_names_no_bot_has_the_names_of_its_seats_and_so_has_its_rematch():
    ann = guest("Ann")
    table = table_of("easy", ann, "medium", "hard")
    Move.objects.filter(kind=Kind.SEAT).update(data=None)
    Table.objects.update(cast=[])
    assert latest(table).names == ("Kite", "Ann", "Finch", "Robin")
    assert audit(table.id) == []
    assert seating.rematch(end(table).id, ann).names == ("Kite", "Ann", "Finch", "Robin")


def test_a_person_never_has_a_bots_face_even_with_its_name_or_while_it_holds_their_seat():
    wren, bob = guest("Wren"), guest("Bob")
    table = table_of(wren, bob, guest("Cat"), guest("Dan"))
    assert leaving.leave(table.id, wren).names[0] == "Wren"
    assert "bots.svg" not in table_page(client_for(bob), table)
