import re
from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from games.players.accounts.blocks import block
from games.players.models import Notice
from games.tables.models import Reason, Status, Table
from games.tables.play.ending import finish
from games.tables.seats import hosting, leaving, seating
from games.tables.storage.log import rebuild
from games.tables.storage.store import change
from games.tables.terms import PRACTICE, RANKED
from tests.games.tables.builders import client_for, guest, guests, latest, table_of
from tests.games.tables.pages import table_page, words_in

pytestmark = pytest.mark.django_db


def end(table, winner, reason=Reason.TARGET):
    return change(table.id, lambda draft: finish(draft, reason, winner))


def again(table, *people):
    return [seating.rematch(table.id, person) for person in people][-1]


def tally(table, viewer):
    """Each place where the page shows it: the result, and then Scores."""
    lines = re.findall(r'class="tonight">(.*?)</p>', table_page(client_for(viewer), table))
    return [words_in(line).replace(" ,", ",") for line in lines]


def later(**time):
    return time_machine.travel(timezone.now() + timedelta(**time))


@pytest.mark.parametrize(
    ("people", "bots", "words"),
    [(2, 2, "Bob"), (3, 1, "Bob and Cat"), (4, 0, "Bob, Cat and Dan"), (6, 0, "Bob, Cat and 3 others")],
)
def test_the_button_names_the_other_people_on_the_result_and_the_home_page(people, bots, words):
    ann, *_ = players = guests(people)
    table = end(table_of(*players, *["easy"] * bots, players=people + bots), 0)
    for page in table_page(client_for(ann), table), client_for(ann).get("/").text:
        assert re.search(rf">\s*Play again with {words}\s*<", page)


def test_alone_it_names_the_bots():
    table = end(table_of(ann := guest(), "easy", "easy", "easy"), 0)
    assert re.search(r"Play again with [\w ]+, [\w ]+ and \w+", table_page(client_for(ann), table))


def test_the_home_page_offers_only_the_last_game_of_a_run_and_no_rated_one():
    ann, *_ = people = guests()
    end(table_of(*people, terms=RANKED), 0)
    second = end(again(end(table_of(*people), 0), *people), 0)
    assert re.findall(r"/tables/(\w+)/rematch/", client_for(ann).get("/").text) == [second.id]


def test_the_rules_name_and_the_clock_carry_over():
    ann, *_ = people = guests()
    new = again(end(table_of(*people, columns={"rules_name": "Nana's", "clock": 30}), 0), ann)
    assert (new.rules_name, new.clock) == ("Nana's", 30)


def test_the_others_are_told_once_unless_blocked_and_joining_answers_the_notice():
    ann, bob, cat = guests(3)
    old = end(table_of(ann, bob, cat, "easy"), 0)
    block(cat, ann)
    leaving.leave(again(old, ann).id, ann)
    again(old, ann)
    unread = Notice.objects.filter(is_read=False).values_list("player", "text", "url")
    assert list(unread) == [(bob.pk, "Ann wants to play again.", reverse("table", args=[old.id]))]
    again(old, bob)
    assert not unread.all()


def test_wins_add_up_and_draws_and_closed_games_add_nothing():
    ann, bob, *_ = people = guests()
    table = table_of(*people)
    assert tally(table, ann) == []
    for ending in [(0,), (None,), (1, Reason.RESIGNED), (None, Reason.DESERTED)]:
        table = again(end(table, *ending), *people)
    assert tally(table, ann) == ["Tonight: You & Cat 1, Bob & Dan 1"]
    assert tally(end(table, 0), bob) == ["Tonight: You & Dan 1, Ann & Cat 2"] * 2


@pytest.mark.parametrize("terms", [RANKED, PRACTICE])
def test_other_kinds_of_game_have_no_tally(terms):
    people = guests()
    assert tally(end(table_of(*people, terms=terms), 0), people[0]) == []


@pytest.mark.parametrize(
    ("swaps", "shown"),
    [
        ([(0, 2)], ["Tonight: You & Cat 1, Bob & Dan 0"]),
        ([(0, 1), (2, 3)], ["Tonight: You & Cat 1, Bob & Dan 0"]),
        ([(1, 2)], []),
    ],
)
def test_the_tally_follows_sides_that_move_and_starts_again_for_new_partners(swaps, shown):
    ann, bob, cat, dan = guests()
    old = end(table_of(ann, bob, cat, dan), 0)
    new = again(old, ann, bob, cat)
    for swap in swaps:
        hosting.swap_seats(new.id, ann, *swap)
    assert again(old, dan).status == Status.PLAYING
    assert tally(new, ann) == shown
    assert rebuild(Table.objects.get(pk=new.id)).earlier_wins == latest(new).earlier_wins


def test_two_who_were_opponents_and_are_now_partners_start_again():
    ann, bob = guests(2)
    old = end(table_of(ann, bob, "easy", "easy"), 0)
    hosting.swap_seats(again(old, ann).id, ann, 1, 2)
    assert again(old, bob).earlier_wins == ()


def test_someone_new_starts_the_tally_again_but_a_bot_for_someone_late_does_not():
    ann, bob, cat = guests(3)
    with_cat, with_a_bot = (again(end(table_of(ann, bob, "easy", "easy"), 1), ann) for _ in range(2))
    assert seating.sit(with_cat.id, cat, 1).earlier_wins == ()
    assert seating.start_with_bots(with_a_bot.id, ann, "easy").earlier_wins == (0, 1)


def test_an_older_result_goes_on_from_the_latest_game():
    people = guests()
    first = end(table_of(*people), 0)
    second = end(again(first, *people), 1)
    third = again(first, people[0])
    assert (third.status, third.earlier_wins) == (Status.WAITING, (1, 1))
    assert again(second, people[1]).id == third.id


def test_someone_who_missed_the_rematch_gets_a_new_table_and_not_its_result():
    ann, bob = guests(2)
    first = end(table_of(ann, bob, "easy", "easy"), 0)
    end(seating.start_with_bots(again(first, ann).id, ann, "easy"), 0)
    assert again(first, bob).status == Status.WAITING


def test_another_day_is_another_night():
    ann, *_ = people = guests()
    second = end(again(end(table_of(*people), 0), *people), 0)
    with later(days=2):
        assert tally(second, ann) == []
        third = again(second, *people)
        assert (third.status, third.earlier_wins) == (Status.PLAYING, ())


def test_a_game_that_is_finished_next_day_counts_alone():
    ann, *_ = people = guests()
    second = again(end(table_of(*people), 0), *people)
    with later(hours=20):
        assert again(end(second, 1), ann).earlier_wins == (0, 1)
