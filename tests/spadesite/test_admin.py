import re

import pytest

from games.tables.models import Move, Table
from tests.games.tables.builders import SEED, act, client_for, guest, guests, latest, member, play_to_end, table_of

pytestmark = pytest.mark.django_db

TABLES, PLAYERS = "/admin/tables/table/", "/admin/players/player/"


@pytest.fixture
def admin():
    return client_for(member("Root", is_staff=True, is_superuser=True))


@pytest.fixture
def table():
    return act(table_of(*guests(), fixed_hands=1), "look, bid 3")


def found(response):
    return [row.pk for row in response.context["cl"].result_list]


def card_words(html):
    return set(re.findall(r"\b[2-9TJQKA][CDHS]\b", html))


def test_the_admin_lists_finds_and_opens_players_and_tables(admin, table):
    bob = table.seats[1].person
    assert "Ann, Bob, Cat, Dan" in admin.get(TABLES).text
    for query in ({"q": table.id}, {"q": "bob"}, {"status__exact": "playing"}):
        assert found(admin.get(TABLES, query)) == [table.id]
    assert found(admin.get(PLAYERS, {"q": "bob"})) == [bob.id]
    assert "Bob" in admin.get(f"{PLAYERS}{bob.id}/change/").text


def test_an_admin_can_add_a_member_but_not_a_second_of_the_same_name(admin):
    password = {"password1": "ten of hearts", "password2": "ten of hearts", "usable_password": "true"}
    assert admin.post(f"{PLAYERS}add/", {"username": "Émile", **password}).status_code == 302
    assert "username" in admin.post(f"{PLAYERS}add/", {"username": "émile", **password}).context["adminform"].errors


def test_only_staff_get_in():
    for player in (None, guest(), member()):
        assert client_for(player).get(TABLES).url.startswith("/admin/login/")


def test_a_live_games_cards_and_seed_are_withheld_until_it_is_over(admin, table):
    detail = f"{TABLES}{table.id}/change/"
    for url in (TABLES, detail, f"{TABLES}{table.id}/history/", f"{PLAYERS}{table.host_id}/delete/"):
        response = admin.get(url)
        assert response.status_code == 200
        assert SEED not in response.text
        assert not card_words(response.text)

    play_to_end(table)
    released = admin.get(detail).text
    assert SEED in released
    assert len(card_words(released)) == 52


@pytest.mark.parametrize(
    ("url", "lookup"),
    [
        (TABLES, "seed__startswith"),
        (TABLES, "snapshot__icontains"),
        (TABLES, "moves__data__icontains"),
        (TABLES, "seats__table__seed__gt"),
        (PLAYERS, "seats__table__seed__startswith"),
        (PLAYERS, "seats__table__snapshot__icontains"),
    ],
)
def test_a_filter_in_the_url_cannot_spell_out_a_secret(admin, table, url, lookup):
    assert admin.get(url, {lookup: SEED[:2]}).status_code == 400


def test_a_search_does_not_match_a_seed_or_a_hand(admin, table):
    dealt = Move.objects.get(kind="deal").data["deal"][0]
    for url in (TABLES, PLAYERS):
        for text in (SEED, SEED[:16], f'"{dealt}"'):
            assert found(admin.get(url, {"q": text})) == []


def test_a_table_cannot_be_looked_up_by_its_seed(admin, table):
    assert admin.get(f"{TABLES}{SEED}/change/", {"_to_field": "seed"}).status_code == 400


def test_no_ordering_depends_on_the_seed(admin):
    host = guest()
    first, _ = table_of(host), table_of(host)

    def orders(seed):
        Table.objects.filter(pk=first.id).update(seed=seed)
        return [found(admin.get(TABLES, {"o": column})) for column in ("seed", "-seed", *range(7))]

    assert orders("00" * 32) == orders("ff" * 32)


def test_not_even_a_superuser_can_write_to_a_table(admin, table):
    for url in ("add/", f"{table.id}/change/", f"{table.id}/delete/"):
        assert admin.post(TABLES + url, {"post": "yes", "status": "finished"}).status_code == 403
    assert latest(table) == table
