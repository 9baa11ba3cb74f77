from functools import partial

import pytest
from django.urls import reverse

from games.engine.records.proof import verify
from games.live.refusals import BadRequest
from games.tables import tasks
from games.tables.models import Table
from games.tables.play.dealing import add_entropy
from games.tables.seats import leaving, seating
from games.tables.storage.secrecy import release_secrets
from games.tables.storage.store import change
from games.tables.terms import DUPLICATE
from tests.games.engine.records import dealing_by_the_book as book
from tests.games.replays.games import end, record
from tests.games.tables.builders import SEED, client_for, guest, guests, latest, play_to_end, table_of
from tests.games.tables.pages import cards_in, table_page, words_in

pytestmark = pytest.mark.django_db

ONE, TWO = "1a" * 16, "2b" * 16


@pytest.fixture(autouse=True)
def _wait_for_browsers(settings):
    settings.SHUFFLE_WAIT_SECONDS = 5


def add(table, player, value):
    return change(table.id, partial(add_entropy, player_id=player and player.pk, value=value))


def entropy_used(table):
    game = record(end(table))
    assert verify(game) > 0
    assert list(book.deals_in(game)) == list(book.deals_of(game))
    return game["proof"]["entropy"]


def test_the_hash_is_on_the_page_before_the_first_deal_and_the_seed_is_not():
    ann = guest()
    for table in (table_of(ann), table_of(ann, "easy", "easy", "easy")):
        page = table_page(client_for(ann), table)
        assert latest(table).game.hand is None
        assert f"<code>{book.commitment(bytes.fromhex(SEED))}</code>" in page
        assert ("data-wanted" in page, SEED in page, cards_in(page)) == (True, False, set())
        assert "data-wanted" not in table_page(client_for(), table)


def test_the_deal_waits_for_each_person_then_goes_at_once_and_every_hand_uses_their_entropy():
    ann, bob = guests(2)
    table = table_of(ann, "easy", bob, "easy", fixed_hands=2)
    assert add(table, bob, TWO).game.hand is None
    assert add(table, ann, ONE).game.hand is not None
    assert len(play_to_end(table).game.sheet) == 2
    assert entropy_used(table) == [TWO, ONE]


def test_entropy_given_while_the_seats_fill_saves_the_wait():
    ann = guest()
    table = add(table_of(ann), ann, ONE)
    assert table.game.hand is None
    assert seating.start_with_bots(table.id, ann, "easy").game.hand is not None
    assert entropy_used(table) == [ONE]


def test_the_deal_goes_without_someone_after_the_wait_and_their_late_value_changes_nothing(timeline):
    ann, bob = guests(2)
    table = table_of(ann, "easy", bob, "easy")
    timeline.skip(seconds=4)
    add(table, ann, ONE)
    tasks.advance(table.id, 0)
    assert latest(table).game.hand is None

    timeline.skip(seconds=1)
    tasks.advance(table.id, 0)
    dealt = latest(table)
    assert dealt.game.hand is not None
    assert add(table, bob, TWO) == dealt
    assert entropy_used(table) == [ONE]


def check_page(table, viewer=None):
    end(table)
    release_secrets(Table.objects.all())
    return words_in(client_for(viewer).get(reverse("replay-check", args=[table.id])).text)


def test_the_check_gives_the_true_reason_that_randomness_is_missing(timeline):
    ann, bob = guests(2)
    none_came, one_came = (table_of(ann, "easy", bob, "easy") for _ in range(2))
    add(one_came, ann, ONE)
    timeline.skip(seconds=5)
    for table in none_came, one_came:
        tasks.advance(table.id, 0)
        add(table, bob, TWO)

    def reasons(*arguments):
        page = check_page(*arguments)
        return [it for it in ("from Ann, Bob by", "from Bob by", "Duplicate", "programs", "another tab") if it in page]

    assert reasons(none_came, ann) == ["from Ann, Bob by"]
    assert reasons(one_came, bob) == ["from Bob by"]
    assert reasons(one_came, ann) == ["from Bob by", "another tab"]  # hidden, unless this browser's is missing
    assert reasons(add(table_of(ann, "easy", "easy", "easy"), ann, "")) == ["programs"]
    assert reasons(table_of(*guests(), terms=DUPLICATE)) == ["Duplicate"]


def test_a_person_has_one_go_even_by_leaving_and_sitting_again():
    ann, bob = guests(2)
    table = table_of(ann, bob)
    first = add(table, bob, ONE)
    assert add(table, bob, TWO) == first
    leaving.leave(table.id, bob)
    seated = seating.sit(table.id, bob, 2)
    assert add(table, bob, TWO) == seated


def test_strangers_and_malformed_values_change_nothing():
    ann = guest()
    table = table_of(ann, "easy", "easy", "easy")
    for stranger in (None, guest()):
        add(table, stranger, ONE)
    for value in (None, 7, [ONE], "abc", ONE.upper(), ONE + "\n", "a" * 65, "\0" * 16):
        with pytest.raises(BadRequest, match="hex digits"):
            add(table, ann, value)
    assert latest(table) == table


def test_a_duplicate_table_deals_at_once_and_takes_none():
    players = guests()
    table = table_of(*players, terms=DUPLICATE)
    assert table.game.hand is not None
    add(table, players[0], ONE)
    release_secrets(Table.objects.all())
    assert entropy_used(table) == []


def test_entropy_comes_over_the_socket_and_reaches_no_other_page(sockets):
    ann, bob = guests(2)
    table = table_of(ann, "easy", bob, "easy")
    pages = [sockets.at(table, player) for player in (ann, bob, None)]
    pages[0].send({"entropy": "no"})
    assert "hex digits" in pages[0].notice()
    for page, value in zip(pages, (ONE, TWO), strict=False):
        page.send({"entropy": value})
        page.wait_for(lambda page=page: "data-wanted" not in page.html)

    sent = "".join(message for page in pages for message in page.catch_up().received)
    assert [secret in sent for secret in (SEED, ONE, TWO)] == [False] * 3
    assert entropy_used(table) == [ONE, TWO]
