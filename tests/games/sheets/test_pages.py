"""The scorekeeper's pages, as a browser with no JavaScript uses them."""

import re
from html.parser import HTMLParser

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.engine import PRESETS, Rules
from games.sheets import keeping
from games.sheets.models import Sheet
from games.tables.choosing.links import rules_link
from tests.games.sheets.sheets import enter, sheet_of, totals
from tests.games.tables.builders import client_for, guest
from tests.games.tables.pages import told, words_in

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}
START = {"preset": "classic", "dealer": 1, "renege_penalty": "set", "name_0": " Ann ", "name_1": "<i>Bob"}


class Form(HTMLParser):
    """What a page's fields would send as they stand, and the options of each select."""

    def __init__(self, response):
        super().__init__()
        self.values, self.options = {}, {}
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self.select = given["name"]
        elif tag == "option":
            self.options.setdefault(self.select, []).append(given["value"])
            if "selected" in given or self.select not in self.values:
                self.values[self.select] = given["value"]
        elif tag == "input" and "name" in given and (given["type"] not in ("radio", "checkbox") or "checked" in given):
            self.values[given["name"]] = given.get("value", "")


def address(sheet, name="sheet", *args):
    return reverse(name, args=[sheet.pk, *args])


def fill_in(sheet, name="sheet", *args, **typed):
    client, url = client_for(sheet.keeper), address(sheet, name, *args)
    return client.post(url, Form(client.get(url)).values | typed)


def page(sheet, player=None):
    return client_for(player).get(address(sheet))


def test_a_stranger_who_sends_the_form_twice_gets_one_sheet_and_default_names():
    client = client_for()
    assert "Team 2: partners Player 2 Player 4" in words_in(client.get("/score/").text)
    assert not client.session.keys()
    first, second = (client.post("/score/", START, follow=True) for _ in range(2))

    sheet = Sheet.objects.get()
    assert first.redirect_chain[-1] == second.redirect_chain[-1] == (address(sheet), 302)
    assert (sheet.names, sheet.dealer, sheet.renege_penalty) == (["Ann", "<i>Bob", "Player 3", "Player 4"], 1, "set")
    assert "<i>Bob" not in first.text + client.get("/score/").text


def test_rules_that_clash_are_refused_with_every_name_kept():
    refused = client_for().post("/score/", START | {"players": 5, "team_size": 2, "name_4": "Eve"})
    assert "does not divide" in refused.text
    assert (Form(refused).values["name_4"], Sheet.objects.count()) == ("Eve", 0)


def test_a_rules_link_leads_to_a_sheet_with_those_rules_and_their_name():
    client, rules = client_for(guest()), Rules(players=6, team_size=3, target=420)
    offered = client.post(rules_link(rules, "Nan's"), {"do": "score", "rules_name": "Nan's"}, follow=True)
    client.post("/score/", Form(offered).values)
    assert [(sheet.game_rules, sheet.rules_name) for sheet in Sheet.objects.all()] == [(rules, "Nan's")]


def test_the_list_of_sheets_is_paged_and_takes_no_more_queries_as_it_grows(timeline):
    client, counts = client_for(keeper := guest()), []
    for more in 1, 11:
        for _ in range(more):
            sheet_of("classic", "3 3 3 3 / 4 3 3 3", keeper=keeper)
        with CaptureQueriesContext(connection) as queries:
            text = words_in(client.get("/score/").text)
        counts.append(len(queries))
    assert (counts[0], text.count("Renée & Dana 61"), "Page 1 of 2" in text) == (counts[1], 10, True)


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_takes_a_hand_from_its_pad(name):
    sheet, rules = sheet_of({"preset": name, "first_hand_bids_itself": False}), PRESETS[name]
    bids = {
        "mirror": {"bid_0": 4},
        "whiz": {"bid_0": 4},
        "suicide": {"bid_0": 4, "bid_1": 4, "bid_2": "nil", "bid_3": "nil"},
    }
    assert fill_in(sheet, **bids.get(name, {})).status_code == 302
    books = {field: 0 for field in Form(page(sheet, sheet.keeper)).values if "books" in field}
    most = {"side_books_0": rules.tricks_in_hand, "books_0": rules.tricks_in_hand}
    assert fill_in(sheet, **books | most).status_code == 302
    assert totals(sheet)[0] != totals(sheet)[1]


def test_joker_joker_deuce_asks_for_no_bids_at_first_and_then_a_contract_a_side_and_blind_only_from_behind():
    sheet = sheet_of("jjd")
    assert set(Form(page(sheet, sheet.keeper)).options) == {"reneged"}
    fill_in(sheet, side_books_0=12, side_books_1=1)
    contracts = [str(count) for count in range(4, 14)]
    blinds = ["", *(f"blind-{count}" for count in range(6, 11))]
    assert Form(page(sheet, sheet.keeper)).options == {
        "contract_0": contracts,
        "contract_1": contracts,
        "blind_1": blinds,
    }

    assert "cannot bid blind without being 100 points behind" in fill_in(sheet, blind_0="blind-6").text
    fill_in(sheet, contract_0=5, blind_1="blind-7")
    assert "Björn & Kim blind 7" in words_in(page(sheet).text)
    fill_in(sheet, side_books_0=6, side_books_1=7)
    assert totals(sheet) == (171, 150)


def test_with_team_bidding_the_partner_of_a_nil_holds_the_contract():
    sheet = sheet_of({"bidding": "team"})
    fill_in(sheet, nil_0="nil", contract_0=5, contract_1=7)
    fill_in(sheet, books_0=0, books_2=5, side_books_1=8)
    assert (sheet.hands.get().bids, totals(sheet)) == (["nil", "7", "5", None], (150, 71))


def test_books_that_do_not_add_up_are_refused_with_what_was_typed():
    sheet = sheet_of()
    fill_in(sheet, bid_1="nil")
    refused = fill_in(sheet, side_books_0=9, books_1=1, books_3=2, reneged=0)
    assert "The books add up to 12, but a hand has 13." in refused.text
    assert Form(refused).values.items() >= {"side_books_0": "9", "books_1": "1", "reneged": "0"}.items()
    assert "Give Kim a number of books from 0 to 13." in fill_in(sheet, books_3="x").text


def test_a_form_sent_twice_enters_one_hand_and_one_sent_again_with_other_books_says_so():
    sheet = sheet_of()
    fill_in(sheet)
    client = client_for(sheet.keeper)
    form = Form(client.get(address(sheet))).values | {"side_books_0": 7}
    for _ in range(2):
        answer = client.post(address(sheet), form, headers=HTMX)
        assert (Form(answer).values["number"], "errorlist" in answer.text) == ("1", False)
    other = client.post(address(sheet), form | {"side_books_0": 6, "side_books_1": 7})
    assert ("That is not the next hand" in other.text, "data-stale>" in other.text) == (True, True)
    assert totals(sheet) == (61, 60)


def test_the_bids_of_the_hand_in_play_can_be_changed():
    sheet = sheet_of()
    fill_in(sheet, bid_0=5)
    client = client_for(sheet.keeper)
    client.post(address(sheet), Form(client.get(address(sheet), {"change": "bids"})).values | {"bid_3": "nil"})
    assert "Renée 5 Björn 3 Dana 3 Kim nil" in words_in(page(sheet).text)


def test_a_renege_among_three_sides_needs_to_say_against_whom():
    sheet = sheet_of("cutthroat")
    fill_in(sheet)
    books = {"side_books_0": 2, "side_books_1": 10, "side_books_2": 5, "reneged": 0}
    assert "Choose who the renege was against." in fill_in(sheet, **books).text
    fill_in(sheet, **books, against=2)
    assert "Renée reneged against Dana, and gave up 2 books." in words_in(page(sheet).text)


def test_a_correction_starts_from_the_hand_and_flags_a_later_blind_bid_which_can_still_be_saved():
    sheet = sheet_of("jjd", "- - - - / 12 1 - -")
    enter(sheet, "5 blind-6 - - / 5 8 - -", reneged=(0, 1))
    fill_in(sheet, "sheet-correct", 0, side_books_0=7, side_books_1=6)
    assert "Check these bids: Björn cannot bid blind" in words_in(page(sheet).text)
    before = totals(sheet)
    assert (fill_in(sheet, "sheet-correct", 1).status_code, totals(sheet)) == (302, before)


def test_an_adjustment_counts_once_and_can_be_removed_and_put_back():
    sheet = sheet_of("classic", "3 3 3 3 / 4 3 3 3")
    client, url = client_for(sheet.keeper), address(sheet, "sheet-adjust")
    form = Form(client.get(url)).values | {"side": 1, "sign": -1, "points": 25, "note": "<b>Talk"}
    for _ in range(2):
        assert client.post(url, form, headers=HTMX)["HX-Redirect"] == address(sheet)
    assert (totals(sheet), "−25: &lt;b&gt;Talk" in page(sheet).text) == ((61, 35), True)
    client.post(address(sheet, "sheet-remove", 1))
    assert (totals(sheet), "Put back" in page(sheet, sheet.keeper).text) == ((61, 60), True)
    client.post(address(sheet, "sheet-put-back", 1))
    assert totals(sheet) == (61, 35)


def test_names_and_rules_can_be_changed_but_an_events_rules_are_not_offered():
    sheet = sheet_of({"target": 400}, "3 3 3 3 / 4 3 3 3", rules_name="Ours")
    fill_in(sheet, "sheet-edit", name_2="Di")
    sheet.refresh_from_db()
    assert (sheet.names[2], sheet.rules_name, sheet.game_rules) == ("Di", "Ours", Rules(target=400))
    fill_in(sheet, "sheet-edit", target=61)
    assert "Renée & Di win The target score was reached." in words_in(page(sheet).text)

    event = sheet_of(event_label="Round 1", event_url="/event/", event_part_url="/event/part/")
    assert fill_in(event, "sheet-edit", name_0="Al", preset="quick").status_code == 302
    assert re.search(
        r'Al &amp; Dana.*>Round 1</a>.*<b class="total">0<.*to 500.*hx-get="/event/part/"', page(event).text, re.S
    )


def test_playing_again_twice_makes_one_sheet_where_the_deal_goes_on():
    sheet = sheet_of("jjd", "- - - - / 13 0 - -")
    client = client_for(sheet.keeper)
    (url,) = {client.post(address(sheet, "sheet-again")).url for _ in range(2)}
    again = Sheet.objects.exclude(pk=sheet.pk).get()
    assert (address(again), again.names, again.rules, again.dealer) == (url, sheet.names, sheet.rules, 1)


def test_the_keepers_link_asks_first_and_is_shown_only_on_its_own_page():
    sheet, friend = sheet_of(), client_for()
    link = address(sheet, "sheet-key", sheet.key)
    assert sheet.key not in page(sheet).text + page(sheet, sheet.keeper).text
    assert link in client_for(sheet.keeper).get(address(sheet, "sheet-keepers")).text

    asked = friend.get(link)
    assert (asked["Referrer-Policy"], "no-store" in asked["Cache-Control"]) == ("strict-origin", True)
    assert sheet.keepers.count() == 1
    taken = friend.post(link, follow=True)
    assert (taken.redirect_chain[-1][0], "Enter the bids" in taken.text) == (address(sheet), True)

    keeping.take_back(sheet.keeper, sheet)
    late = friend.post(address(sheet), Form(taken).values, headers=HTMX)
    assert (late["HX-Redirect"], "Only whoever keeps this score" in told(late)) == (address(sheet), True)
    assert friend.get(link).status_code == 404


def test_a_hand_keeps_its_bids_while_the_hand_that_bid_itself_is_removed():
    sheet = sheet_of("jjd", "- - - - / 7 6 - -", "6 4 - - / 4 9 - -")
    before = totals(sheet)
    keeping.set_removed(sheet.keeper, sheet, 0, True)
    assert fill_in(sheet, "sheet-correct", 1).status_code == 302
    keeping.set_removed(sheet.keeper, sheet, 0, False)
    assert totals(sheet) == before == (10, 105)


def test_those_who_watch_are_shown_the_way_to_the_next_game():
    sheet = sheet_of("classic", "3 3 3 3 / 7 6 - -")
    again = client_for(sheet.keeper).post(address(sheet, "sheet-again")).url
    assert f'href="{again}"' in client_for().get(address(sheet)).text


def test_bids_that_arrive_late_do_not_overwrite_another_keepers():
    sheet = sheet_of()
    client = client_for(sheet.keeper)
    late = Form(client.get(address(sheet))).values
    keeping.enter_bids(sheet.keeper, sheet, 0, ["5", "3", "3", "3"])
    assert "Another keeper has entered other bids" in client.post(address(sheet), late).text
    sheet.refresh_from_db()
    assert sheet.bids[0] == "5"
