import re
from html import unescape

import pytest

from games.engine import DECKS, PRESETS, Rules
from games.players.models import Player
from games.tables.choosing.questions import next_question, read_answers, rules_from
from games.tables.choosing.saved import MOST_SAVED, save_rules
from games.tables.choosing.summary import summary
from games.tables.models import SavedRules, Status, Table
from games.tables.storage.store import load
from tests.games.tables.builders import client_for, member
from tests.games.tables.pages import words_in
from tests.leagues.seasons.browsing import form_in

pytestmark = pytest.mark.django_db

ANSWERED = "/house-rules/?jokers=yes&deuces=spade&nil=no&bid=team-board&to=350&bags=10"
OURS = Rules(deck="joker-joker-deuce", trim_suits="DHC", nil=0, blind_nil=0, bidding="team", min_team_bid=4, target=350)


def every_way(sent):
    given = read_answers(sent)
    if not (question := next_question(given)):
        return [given]
    return [way for answer in question.offered(given) for way in every_way(sent | {question.key: answer.key})]


def follow(client, page, words):
    links = re.findall(r'<a [^>]*?href="([^"]*)"[^>]*>(.*?)</a>', page, re.DOTALL)
    return client.get(unescape(next(address for address, text in links if words in words_in(text)))).text


def table_behind(response):
    return load(response.url.split("/")[2])


def test_every_set_of_answers_is_a_game_of_its_own_with_a_sentence_of_its_own():
    games = [rules_from(given) for given in every_way({})]
    assert len(games) == len(set(games)) == len(set(map(summary, games))) == 960
    assert {rules.deck for rules in games} == set(DECKS)
    assert {PRESETS["classic"], PRESETS["deuces-high"], PRESETS["jokers"]} < set(games)


def test_six_taps_end_in_one_sentence_and_store_nothing(client):
    page = client.get("/house-rules/").text
    for answer in "Yes, big and little", "The 2♠", "No nil", "Together, and board is 4", "350", "10 bags":
        page = follow(client, page, answer)
    assert (
        "The jokers and the 2♠ are high, there is no nil, partners bid together, board is 4, game is 350, "
        "and 10 bags cost 100."
    ) in words_in(page)
    assert not Player.objects.exists()


def test_a_changed_answer_keeps_the_others_but_for_one_that_it_rules_out(client):
    page = follow(client, client.get(ANSWERED).text, "Do you play with jokers?")
    page = follow(client, follow(client, page, "No jokers"), "All four")
    assert "All four deuces are high, there is no nil, partners bid together" in page


def test_an_answer_that_is_not_on_offer_is_asked_for_again(client):
    assert "<h1>What do you play to?" in client.get(ANSWERED.replace("350", "7")).text


@pytest.mark.parametrize(("button", "status", "bot"), [("play", Status.PLAYING, "easy"), ("table", Status.WAITING, "")])
def test_one_tap_opens_the_table_with_nothing_typed(client, button, status, bot):
    table = table_behind(client.post(ANSWERED, form_in(client.get(ANSWERED).text) | {"do": button, "bot": "easy"}))
    assert (table.rules, table.status, table.rules_name) == (OURS, status, "")
    assert [seat.bot for seat in table.seats] == ["", bot, bot, bot]
    assert not SavedRules.objects.exists()


def test_naming_the_rules_saves_them_and_names_the_table(client):
    table = table_behind(client.post(ANSWERED, {"do": "table", "rules_name": "Nan's", "name": "Ann"}))
    assert (table.rules_name, table.seats[0].person.name) == ("Nan's", "Ann")
    assert list(SavedRules.objects.values_list("name", "rules")) == [("Nan's", OURS.options())]


def test_fine_tuning_fills_in_the_full_form(client):
    page = client.post(ANSWERED, {"do": "tune", "rules_name": "Nan's", "name": "Ann"}, follow=True).text
    assert not Player.objects.exists()
    table = table_behind(client.post("/tables/new/", form_in(page, "/tables/new/")))
    assert (table.rules, table.rules_name) == (OURS, "Nan's")


def test_a_name_in_use_is_replaced_only_when_asked():
    client = client_for(ann := member())
    save_rules(ann, "Nan's", Rules())
    page = client.post(ANSWERED, {"do": "play", "rules_name": "Nan's"}).text
    assert "You already have a saved game called “Nan's”" in words_in(page)
    assert 'name="replace_saved"' in page
    assert not Table.objects.exists()
    client.post(ANSWERED, form_in(page) | {"do": "play", "replace_saved": "on"})
    assert ann.saved_rules.get().rules == OURS.options()


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"do": "save"}, "Give the rules a name"),
        ({"do": "save", "rules_name": "More"}, "Delete one first"),
        ({"do": "play", "rules_name": "x" * 41}, "at most 40 characters"),
        ({"do": "play", "bot": "psychic"}, "Select a valid choice"),
        ({"do": "dance"}, "Select a valid choice"),
    ],
)
def test_a_refusal_says_why_and_keeps_the_name(typed, message):
    ann = member()
    for number in range(MOST_SAVED):
        save_rules(ann, str(number), Rules())
    page = client_for(ann).post(ANSWERED, typed).text
    assert message in page
    assert form_in(page)["rules_name"] == typed.get("rules_name", "")
    assert not Table.objects.exists()
