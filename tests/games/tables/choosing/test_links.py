import zlib
from contextlib import suppress

import pytest
from django.utils.http import urlsafe_base64_encode
from hypothesis import given, strategies as st

from games.engine import PRESETS, Rules, outdated_options
from games.live.refusals import NotFound
from games.tables.choosing.links import read_link, rules_link
from games.tables.choosing.summary import summary
from games.tables.models import SavedRules
from games.tables.storage.store import load
from tests.games.engine.strategies import examples, valid_rules
from tests.games.tables.builders import client_for, member
from tests.games.tables.pages import words_in
from tests.leagues.seasons.browsing import form_in

NAME = "<b>Nan's</b> 100%"


def code_of(rules, name):
    return rules_link(rules, name).split("/")[2]


def link_to(text):
    return f"/house-rules/{urlsafe_base64_encode(zlib.compress(text.encode()))}/"


@examples(60)
@given(valid_rules().filter(lambda rules: not outdated_options(rules)), st.sampled_from(["", NAME, "🂡" * 40]))
def test_any_rules_come_back_from_their_link_and_make_a_sentence(rules, name):
    assert read_link(code_of(rules, name)) == (rules, name)
    assert "%" not in summary(rules)


def test_a_link_that_was_sent_long_ago_still_opens():
    code = "eJyLVvIvLSpW0qlWSklNzlayUsrKz04FCSiVJBalp5YoWRkbGNTGAgD6zwx1"
    assert read_link(code) == (
        Rules(deck="jokers", target=300),
        "Ours",
    )


def test_no_cut_or_slip_passes_for_other_rules():
    sent = PRESETS["jjd"], "Ours"
    code, read = code_of(*sent), set()
    for at in range(len(code)):
        for damaged in code[:at], code[:at] + code[at + 1 :], f"{code[:at]}x{code[at + 1 :]}":
            with suppress(NotFound):
                read.add(read_link(damaged))
    assert read <= {sent}


def test_a_stranger_reads_the_rules_and_plays_them_without_saving_them(db, client):
    link = rules_link(PRESETS["jjd"], NAME)
    page = client.get(link).text
    assert "<b>Nan" not in page
    assert f"{NAME} The jokers and the 2♠ are high" in words_in(page)
    assert "Board is 4" in page

    table = load(client.post(link, form_in(page) | {"do": "play"}).url.split("/")[2])

    assert (table.rules, table.rules_name) == (PRESETS["jjd"], NAME)
    assert not SavedRules.objects.exists()
    assert "<b>Nan" not in client.get("/").text


def test_saving_twice_keeps_one_copy_whose_link_is_the_same(db):
    client, link = client_for(ann := member()), rules_link(PRESETS["jjd"], "Ours")
    assert [client.post(link, {"do": "save", "rules_name": "Ours"}).url for _ in range(2)] == [link, link]
    assert ann.saved_rules.get().rules == PRESETS["jjd"].options()
    assert link in client.get("/settings/rules/").text


def test_a_link_survives_the_punctuation_around_it_and_a_lost_slash(db, client):
    link = rules_link(Rules(), "Ours")
    for sent in f"{link}).", link[:-1]:
        assert "<h1>Ours</h1>" in client.get(sent, follow=True).text


def test_control_characters_are_left_out_of_a_name(db, client):
    assert "<h1>Ours</h1>" in client.get(link_to('["O\\u0000u\\ud800rs",{}]')).text


@pytest.mark.parametrize(
    ("link", "status", "message"),
    [
        (rules_link(PRESETS["jjd"])[:60], 404, "cut short or mistyped"),
        ("/house-rules/né/", 404, "cut short or mistyped"),
        (link_to("{}"), 404, "cut short or mistyped"),
        (link_to("[" * 1999), 404, "cut short or mistyped"),
        (link_to(f'["",{{}}]{" " * 100_000}'), 404, "cut short or mistyped"),
        (link_to(f'["{"x" * 41}",{{}}]'), 404, "cut short or mistyped"),
        (link_to('["",{"nil":0}]'), 422, "cannot be played here. “Blind nil” needs “Nil”"),
        (link_to('["",{"wild_cards":1}]'), 422, "There is no option 'wild_cards'"),
        (link_to('["",{"deck":[]}]'), 422, "“Deck” must be one of"),
    ],
    ids=range(9),
)
def test_a_bad_link_says_what_is_wrong(db, client, link, status, message):
    response = client.get(link, follow=True)
    assert response.status_code == status
    assert message in words_in(response.text)
