"""From a table's card to a final result, on the players' own phones."""

import re

import pytest

from games.sheets import keeping
from games.sheets.models import Sheet
from leagues.tournaments import controls
from leagues.tournaments.hall import entries, results
from leagues.tournaments.hall.cards import card_path
from leagues.tournaments.hall.entries import Names
from leagues.tournaments.queries import log_of
from tests.games.sheets.sheets import enter, parts
from tests.games.tables.builders import client_for
from tests.games.tables.pages import words_in
from tests.leagues.seasons.browsing import fresh
from tests.leagues.seasons.builders import person
from tests.leagues.tournaments.builders import team
from tests.leagues.tournaments.hall.halls import at_tables, drawn, hall, last_game_of, win

pytestmark = pytest.mark.django_db

HAND = "4 3 3 3 / 4 3 3 3"  # 70 to 60
HTMX = {"HX-Request": "true"}


class Phone:
    def __init__(self, tournament, table=1):
        self.client, self.card = client_for(), card_path(tournament, table)

    def scan(self, query=""):
        self.page = self.card_page = self.client.get(self.card + query).text
        return words_in(self.page)

    def keep_score(self, side=0, **more):
        game = re.search(r"\?game=(\d+)", self.card_page)[1]
        return self.client.post(self.card, {"game": game, "side": side, **more})

    def look(self, sheet):
        self.page = self.client.get(sheet.event_part_url, headers=HTMX).text
        return words_in(self.page)

    def offered(self, sheet):
        self.look(sheet)
        return re.findall(r'name="do" value="(\w+)"', self.page)

    def tap(self, sheet, do, shown="70,60/0"):
        return words_in(self.client.post(sheet.event_part_url, {"do": do, "shown": shown}, headers=HTMX).text)


def kept(tournament, *hands, table=1):
    """The sheet at a table, the phone that keeps it for the first side, and another that has scanned the card."""
    keeper, rival = Phone(tournament, table), Phone(tournament, table)
    keeper.scan(), rival.scan()
    keeper.keep_score()
    sheet = Sheet.objects.latest("created_at")
    sheet.keeper = sheet.keepers.get()
    for hand in hands:
        enter(sheet, hand)
    return sheet, keeper, rival


def game_of(sheet):
    return fresh(sheet).tournament_game


def test_a_card_says_why_its_table_is_empty_and_a_wrong_one_leads_nowhere():
    phone = Phone(tournament := hall())
    assert "The draw has not been made yet" in phone.scan()
    assert 'hx-trigger="every 5s, retry"' in phone.page
    assert phone.client.get(phone.card.replace("/tables/1/", "/tables/2/")).status_code == 404

    phone = Phone(tournament := drawn(), 2)
    controls.set_paused(tournament.host, tournament, True)
    win(tournament, "T2")
    assert "No game is at this table The tournament is paused" in phone.scan()


def test_a_game_has_one_sheet_with_the_halls_rules_which_the_second_to_ask_follows():
    sheet, keeper, rival = kept(tournament := drawn(renege_penalty="set"))
    assert (sheet.names, sheet.renege_penalty) == (["A1", "A4", "B1", "B4"], "set")
    assert sheet.game_rules == tournament.game_rules
    assert keeper.keep_score().url == rival.keep_score(1).url == sheet.get_absolute_url()
    assert Sheet.objects.get().keepers.count() == 1
    assert "T1 A1 & B1 vs. T4 A4 & B4 25 minutes left Follow the score sheet" in rival.scan()
    assert "Back to your score sheet" in keeper.scan()
    assert rival.keep_score("2").status_code == 422


def test_a_mixers_side_is_two_entries():
    sheet, keeper, rival = kept(tournament := drawn("mixer", 2), HAND)
    names = [[tournament.entries.get(pk=pk).name for pk in side] for side in game_of(sheet).sides]
    assert [sheet.names[0::2], sheet.names[1::2]] == names
    keeper.tap(sheet, "send")
    assert rival.tap(sheet, "confirm").count("Table 1") == 4


def test_the_other_side_confirms_what_was_sent_and_the_table_goes_to_the_next_game():
    sheet, keeper, rival = kept(tournament := drawn(tables=1), HAND)
    outsider = Phone(tournament)
    assert [it.offered(sheet) for it in (keeper, rival, outsider)] == [["send"], [], []]
    assert all("Scan the table's card first" in it.tap(sheet, "send") for it in (rival, outsider))
    assert "No result is waiting" in rival.tap(sheet, "confirm")

    for _ in range(2):
        assert "Have the other side scan the table's card" in keeper.tap(sheet, "send")
    assert game_of(sheet).report.items() >= {"points": [70, 60], "winner": 0, "side": 0}.items()
    assert [it.offered(sheet) for it in (keeper, rival, outsider)] == [[], ["confirm", "dispute"], []]
    keeper.keep_score(1)  # changing sides does not make them the other one
    for phone, do in (keeper, "confirm"), (keeper, "dispute"), (outsider, "confirm"), (outsider, "dispute"):
        assert "for the other side to do" in phone.tap(sheet, do)

    assert "Only T4 should answer. Confirm the result" in rival.scan()
    version = fresh(sheet).version
    first, second = (rival.tap(sheet, "confirm") for _ in range(2))
    assert first == second
    assert "T1 Waiting for other games T4 No more games" in first
    game = game_of(sheet)
    assert (game.state, game.points, game.winner, fresh(sheet).version) == ("final", [70, 60], 0, version + 1)
    assert at_tables(tournament) == {1: "T2 T3"}
    assert "Where next" in rival.scan(f"?game={game.pk}")
    assert keeper.keep_score().status_code == 409
    assert [line.text for line in log_of(tournament).order_by("pk")][-4:] == [
        "T1 started a score sheet for T1 vs. T4.",
        "T1 sent the result of T1 vs. T4, from its sheet: 70 to 60.",
        "T4 confirmed the result of T1 vs. T4.",
        "T1 beat T4, 70 to 60.",
    ]


def test_a_dispute_waits_for_the_director_unless_the_sheet_is_put_right_and_sent_again():
    sheet, keeper, rival = kept(drawn(), HAND)
    keeper.tap(sheet, "send")
    assert "Fetch the director" in rival.tap(sheet, "dispute")
    assert "waits for the director" in rival.tap(sheet, "confirm")
    assert (game_of(sheet).state, game_of(sheet).report["points"]) == ("disputed", [70, 60])

    keeping.correct_hand(sheet.keeper, sheet, 0, *parts("3 4 3 3 / 3 4 3 3"))
    assert "The sheet has changed since you looked" in keeper.tap(sheet, "send")
    keeper.tap(sheet, "send", "60,70/1")
    assert all("entered again since you looked" in rival.tap(sheet, do) for do in ("confirm", "dispute"))
    rival.tap(sheet, "confirm", "60,70/1")
    assert game_of(sheet).winner == 1


@pytest.mark.parametrize(("format_", "state"), [("single", "due"), ("swiss", "reported")])
def test_only_a_knockout_needs_a_winner(format_, state):
    sheet, keeper, _ = kept(drawn(format_), HAND)
    keeping.adjust(sheet.keeper, sheet, 1, 10, "Agreed")
    assert ("a knockout needs a winner" in keeper.tap(sheet, "send", "70,70/")) == (state == "due")
    assert game_of(sheet).state == state


def test_another_phone_at_the_table_takes_over_from_one_that_has_died():
    sheet, keeper, rival = kept(drawn(), HAND)
    rival.keep_score(1, take_over="")
    assert "Sent by T4" in rival.tap(sheet, "send")
    assert keeper.offered(sheet) == ["confirm", "dispute"]


def test_a_sheet_that_its_keeper_deletes_stays_with_its_game_and_can_be_confirmed():
    sheet, keeper, rival = kept(tournament := drawn(), HAND)
    keeper.tap(sheet, "send")
    keeping.give_up(sheet.keeper, sheet)
    assert "Confirm the result" in rival.scan()
    rival.tap(sheet, "confirm")
    assert (last_game_of(tournament, "T1").points, fresh(sheet).hands.count()) == ([70, 60], 1)


def test_the_directors_result_stands_until_the_game_is_reopened():
    sheet, keeper, rival = kept(tournament := drawn(), HAND)
    keeper.tap(sheet, "send")
    game = win(tournament, "T4")
    said = rival.tap(sheet, "confirm")
    assert "result is in already" in said
    assert "this is the result that counts" in said
    assert fresh(game).winner == 1

    results.reopen(tournament.host, tournament, game.pk, "Wrong table")
    assert [it.offered(sheet) for it in (keeper, rival)] == [["send"], []]


def test_a_sheet_says_so_when_its_game_is_wiped_out_or_the_tournament_is_canceled():
    first = win(tournament := drawn(), "T2", "T1")
    sheet, keeper, _ = kept(tournament, HAND)
    results.change(tournament.host, tournament, first.pk, results.Result(winner=1), "Misheard", [game_of(sheet).pk])
    assert "no longer part of the tournament" in keeper.tap(sheet, "send")

    sheet, keeper, rival = kept(tournament, HAND)
    keeper.tap(sheet, "send")
    controls.cancel(tournament.host, tournament)
    assert all("has been canceled" in it for it in (rival.tap(sheet, "confirm"), keeper.look(sheet), keeper.scan()))
    assert game_of(sheet).outcome == "void"


def test_a_changed_partner_takes_the_seat_on_the_sheet():
    sheet, *_ = kept(tournament := drawn())
    entries.rename(tournament.host, tournament, team(tournament, "T4").pk, Names(["A4", "Zoë"]))
    assert fresh(sheet).names == ["A1", "A4", "B1", "Zoë"]


def test_a_player_cannot_change_the_directors_penalty_for_a_renege():
    sheet, keeper, _ = kept(drawn(renege_penalty="set"))
    assert keeper.client.post(f"{sheet.get_absolute_url()}edit/", {"renege_penalty": "tricks"}).status_code == 302
    assert fresh(sheet).renege_penalty == "set"


def test_a_card_opens_nothing_once_the_staff_have_hidden_its_tournament():
    sheet, keeper, _ = kept(tournament := drawn(), HAND)
    assert keeper.offered(sheet) == ["send"]
    controls.set_hidden(person(is_staff=True), tournament, True)
    assert keeper.client.get(keeper.card).status_code == 404
    assert keeper.offered(sheet) == []


def test_a_sheet_is_told_at_once_when_the_director_settles_or_reopens_its_game():
    sheet, *_ = kept(tournament := drawn(), HAND)
    before = fresh(sheet).version
    game = win(tournament, "T1")
    assert fresh(sheet).version == before + 1
    results.reopen(tournament.host, tournament, game.pk, "Wrong table")
    assert fresh(sheet).version == before + 2
