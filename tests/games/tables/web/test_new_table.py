from dataclasses import replace

import pytest

from games.engine.presets import PRESETS
from games.players.models import Player
from games.tables.models import Status, Table
from games.tables.wording.rules import PRESET_WORDS
from tests.games.tables.builders import client_for, latest
from tests.games.tables.pages import table_page, words_in

pytestmark = pytest.mark.django_db


def submit(client, **fields):
    return client.post("/tables/new/", {"name": "Ann", "preset": "classic", "visibility": "link", **fields})


def create(client, **fields):
    response = submit(client, **fields)
    assert response.status_code == 302, response.context["form"].errors
    return latest(Table.objects.get(pk=response.url.split("/")[2]))


@pytest.mark.parametrize("preset", PRESET_WORDS)
def test_a_table_with_no_house_rules_plays_its_preset(client, preset):
    table = create(client, preset=preset)
    assert (table.rules, table.status) == (PRESETS[preset], Status.WAITING)
    assert table.seat_of(table.host_id) == 0


def test_house_rules_are_laid_over_the_preset_and_shown_at_the_table(client):
    table = create(client, preset="quick", blind_nil=200, floor="−200", max_hands="None", spades_lead="any")
    assert table.rules == replace(PRESETS["quick"], blind_nil=200, floor=-200, max_hands=None, spades_lead="any")
    page = words_in(table_page(client, table))
    assert "with house rules" in page
    assert "Blind nil wins or loses 200. not classic" in page


def test_turning_nil_off_turns_blind_nil_off(client):
    assert create(client, nil=0).rules.blind_nil == 0


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"nil": 0, "blind_nil": 100}, "“Blind nil” needs “Nil”, which is turned off."),
        ({"max_hands": "0"}, "“Most hands” must be a whole number from 1"),
        ({"target": 0}, "greater than or equal to 1"),
        ({"target": "lots"}, "Enter a whole number."),
        ({"floor": "low"}, "Enter a whole number, or the word none."),
        ({"spades_lead": "never"}, "Select a valid choice."),
        ({"preset": "bridge"}, "Select a valid choice."),
        ({"seat_1": "psychic"}, "Select a valid choice."),
        ({"name": ""}, "Choose a name"),
    ],
)
def test_a_clash_or_a_bad_value_gives_a_message_and_makes_nothing(client, fields, message):
    assert message in words_in(submit(client, **fields).text)
    assert not Table.objects.exists()
    assert not Player.objects.exists()


def test_bots_take_the_seats_chosen_for_them(client):
    assert [seat.bot for seat in create(client, seat_1="easy", seat_3="medium").seats] == ["", "easy", "", "medium"]


def test_a_table_of_bots_starts_at_once(client):
    assert create(client, seat_1="easy", seat_2="easy", seat_3="easy").status == Status.PLAYING


def test_a_link_only_table_is_not_listed_but_its_link_works(client):
    by_link, listed = create(client), create(client, visibility="listed")
    visitor = client_for()
    home = visitor.get("/").text
    assert listed.id in home
    assert by_link.id not in home
    assert "Sit here" in table_page(visitor, by_link)


def test_changing_the_preset_keeps_what_was_typed_and_hints_at_the_new_values(client):
    form = client.get("/tables/new/", {"preset": "quick", "nil": "50"}).context["form"]
    assert 'value="50"' in str(form["nil"])
    assert 'placeholder="250"' in str(form["target"])
