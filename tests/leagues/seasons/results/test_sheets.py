"""A match that is scored on a sheet, from its button to the standings."""

import re

import pytest
from django.urls import reverse

from games.players.accounts.erasure import erase
from games.sheets import keeping
from games.sheets.models import Sheet
from leagues.ratings.models import RatedGame
from leagues.seasons.results import recording
from leagues.seasons.schedule import arranging
from tests.games.sheets.sheets import enter, parts
from tests.games.tables.builders import client_for
from tests.games.tables.pages import words_in
from tests.leagues.seasons.browsing import attempt, button, errors_in, fresh, page, press, step_url, take, words
from tests.leagues.seasons.builders import league_of, organiser_of, person, players_at, running, unplayed

pytestmark = pytest.mark.django_db

HAND = "4 3 3 3 / 4 3 3 3"  # 70 to 60
BOSTON = "1 3 1 3 / 7 0 6 0"
HTMX = {"HX-Request": "true"}


def match(*hands, **options):
    """Its sheet is kept by the player in the first seat."""
    fixture = unplayed(running(**options))[0]
    keeper = players_at(fixture)[0]
    press(keeper, "keep-score", fixture)
    sheet = Sheet.objects.get()
    sheet.keeper = keeper
    for hand in hands:
        enter(sheet, hand)
    return fixture, sheet, *players_at(fixture)[:3]


def part(player, sheet):
    return page(player, sheet.event_part_url, headers=HTMX)


def offered(player, sheet):
    return re.findall(r'name="do" value="(\w+)"', part(player, sheet))


def stamp(player, sheet):
    return re.search(r'name="shown" value="([^"]*)"', part(player, sheet))[1]


def tap(player, sheet, do, shown=None):
    sent = {"do": do, "shown": shown or stamp(player, sheet)}
    return words_in(client_for(player).post(sheet.event_part_url, sent, headers=HTMX).text)


def test_a_match_has_one_sheet_with_its_rules_and_its_players_in_their_seats():
    fixture, sheet, keeper, rival, _ = match()
    assert (sheet.names, sheet.game_rules) == ([it.name for it in players_at(fixture)], fixture.season.game_rules)
    assert sheet.event_label == "Tuesday League: Round 1"
    for player in keeper, rival:
        assert take(player, "keep-score", fixture).url == sheet.get_absolute_url()
    assert list(Sheet.objects.get().keepers.all()) == [keeper]

    outsider = person()
    assert button(outsider, "keep-score", fixture) is None
    assert client_for(outsider).post(step_url("keep-score", fixture)).status_code == 403
    assert sheet.get_absolute_url() in page(outsider, fixture.get_absolute_url())


def test_a_duplicate_match_has_no_sheet():
    fixture = unplayed(running(duplicate_hands=2))[0]
    player = players_at(fixture)[0]
    assert button(player, "keep-score", fixture) is None
    assert "only come from its table" in errors_in(attempt(player, "keep-score", fixture))


def test_the_keeper_sends_the_result_and_only_the_other_side_confirms_it():
    fixture, sheet, keeper, rival, partner = match(HAND)
    keeping.take_up(helper := person(), sheet, sheet.key)
    assert [offered(it, sheet) for it in (keeper, rival, partner, helper, None)] == [["send"], [], [], [], []]
    shown = stamp(keeper, sheet)
    assert "Only whoever keeps this score" in tap(rival, sheet, "send", shown)
    assert all("You are not playing" in tap(it, sheet, "send", shown) for it in (helper, None))

    for _ in range(2):
        assert "It counts once the other side confirms it" in tap(keeper, sheet, "send", shown)
    assert fixture.league.log.filter(text__endswith="with real cards.").count() == 1
    assert [offered(it, sheet) for it in (keeper, rival, partner, helper)] == [[], ["confirm"], [], []]
    assert "for the other side to do" in tap(partner, sheet, "confirm", shown)

    version = fresh(sheet).version
    first, second = (tap(rival, sheet, "confirm", shown) for _ in range(2))
    assert first == second
    assert first.startswith("Final")
    assert (fresh(fixture).points, fresh(fixture).winner, fresh(sheet).version) == ([70, 60], 0, version + 1)
    assert not RatedGame.objects.exists()

    keeping.adjust(keeper, sheet, 1, 50, "Late")
    assert "this is the result that counts" in part(keeper, sheet)
    assert "not open" in tap(keeper, sheet, "send", "70,110/1")
    assert fresh(fixture).points == [70, 60]


def test_what_is_sent_and_what_is_confirmed_are_what_was_shown():
    fixture, sheet, keeper, rival, _ = match(HAND)
    old = stamp(keeper, sheet)
    tap(keeper, sheet, "send")
    keeping.correct_hand(keeper, sheet, 0, *parts("3 4 3 3 / 3 4 3 3"))
    assert all("says something else than was sent" in part(it, sheet) for it in (keeper, rival))
    assert "The sheet has changed since you looked" in tap(keeper, sheet, "send", old)

    tap(keeper, sheet, "send")
    assert "entered again since you looked" in tap(rival, sheet, "confirm", old)
    assert (fresh(fixture).state, fresh(fixture).reported) == ("reported", [60, 70])

    assert step_url("dispute", fixture) in part(rival, sheet)
    take(rival, "dispute", fixture, reason="We had eight")
    assert "waits for an organizer" in part(rival, sheet)
    assert offered(keeper, sheet) == ["send"]


def test_a_game_that_is_stopped_early_is_sent_with_a_warning_and_an_empty_sheet_is_not():
    fixture, sheet, keeper, *_ = match(rules={})
    assert offered(keeper, sheet) == []
    assert "no hands yet" in tap(keeper, sheet, "send", "0,0/")
    enter(sheet, HAND)
    assert "The game is not over" in part(keeper, sheet)
    assert "The game was stopped early" in tap(keeper, sheet, "send")
    assert fresh(fixture).reported == [70, 60]


def test_a_winner_with_fewer_points_is_sent_confirmed_and_brought_back_by_an_undo():
    fixture, sheet, keeper, rival, _ = match(rules={"boston_wins": True})
    keeping.adjust(keeper, sheet, 1, 300, "A head start")
    enter(sheet, BOSTON)
    tap(keeper, sheet, "send")
    assert f"Won by {fixture.side_names()[0]}, whatever the points" in words(rival, fixture)
    assert "entered again" in errors_in(attempt(rival, "confirm", fixture, winner=""))

    press(rival, "confirm", fixture)
    assert (fresh(fixture).points, fresh(fixture).winner) == ([-69, 240], 0)
    recording.restore(organiser_of(fixture), fixture, "Too soon")
    assert (fixture.state, fixture.reported_winner) == ("reported", 0)

    take(rival, "dispute", fixture, reason="They reneged")
    take(organiser_of(fixture), "correct", fixture, points_0=-69, points_1=240, winner=0, reason="They did not")
    assert fresh(fixture).winner == 0


def test_a_sheet_that_its_keeper_deletes_stays_with_its_match_for_another_to_keep():
    fixture, sheet, keeper, rival, _ = match(HAND)
    tap(keeper, sheet, "send")
    keeping.give_up(keeper, sheet)
    press(rival, "keep-score", fixture)
    assert list(sheet.keepers.all()) == [rival]
    press(rival, "confirm", fixture)
    assert fresh(fixture).points == [70, 60]


def test_a_substitute_takes_the_seat_on_the_sheet_and_can_keep_it_if_its_keeper_has_gone():
    fixture, sheet, *_ = match(HAND)
    arranging.substitute(organiser_of(fixture), fixture, fixture.places.get(seat=0), sub := person("Sue"), "Ill")
    press(sub, "keep-score", fixture)
    assert (fresh(sheet).names[0], offered(sub, sheet)) == ("Sue", ["send"])


def test_a_private_leagues_sheet_tells_an_outsider_nothing_of_the_league():
    fixture, sheet, keeper, *_ = match(HAND, league=league_of(is_public=False))
    assert sheet.event_label == "A league match"
    no_match = page(None, reverse("fixture-sheet-part", args=[fixture.pk + 1000]), headers=HTMX)
    assert part(person(), sheet) == part(None, sheet) == no_match != part(keeper, sheet)


def test_a_deleted_members_name_leaves_the_sheet_wherever_its_keeper_has_put_it():
    fixture, sheet, keeper, rival, partner = match(HAND)
    last = players_at(fixture)[3]
    keeping.amend(keeper, sheet, [keeper.name, last.name, "Grandma", rival.name], "tricks", sheet.game_rules, "")
    keeping.adjust(keeper, sheet, 1, -10, f"{rival.name} talked")
    erase(rival), erase(partner)
    assert fresh(sheet).names == [keeper.name, last.name, "Deleted player", "Deleted player"]
    assert sheet.adjustments.get().note == "Deleted player talked"
