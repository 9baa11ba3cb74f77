import re

import pytest
import segno
from django.template import Context, Template
from django.urls import reverse

from games.tables.models import JoinCode
from games.tables.seats import join_codes, leaving
from games.tables.seats.join_codes import code_of
from games.tables.terms import FIXTURE, RANKED
from tests.games.tables.builders import client_for, guest, guests, table_of
from tests.games.tables.pages import press, table_page, words_in

pytestmark = pytest.mark.django_db


def join(typed, address="192.0.2.1"):
    return client_for().post(reverse("join"), {"code": typed}, REMOTE_ADDR=address)


def address_of(table):
    return reverse("table", args=[table.id])


@pytest.fixture
def table():
    table = table_of(guest())
    JoinCode.objects.create(code="40719153", table_id=table.id)
    return table


def test_the_code_on_a_waiting_table_leads_to_it_and_stays_the_same():
    table = table_of(host := guest())
    shown = [re.search(r"Code (\d{4} \d{4})", words_in(table_page(client_for(host), table)))[1] for _ in range(2)]
    assert shown[0] == shown[1]
    assert join(shown[0]).url == address_of(table)


def test_a_game_in_play_gets_a_code_only_once_somebody_looks_for_it():
    table = table_of(host := guest(), "easy", "easy", "easy")
    page = table_page(client := client_for(host), table)
    assert not JoinCode.objects.exists()
    assert "qr-code" not in page
    assert "Invite by code" in client.get(reverse("table-seats", args=[table.id])).text
    scan = press(client, table, "code").text
    assert code_of(table) in scan
    assert segno.make_qr(f"http://testserver{address_of(table)}", error="m").svg_inline().split(' d="')[-1] in scan


@pytest.mark.parametrize("terms", [RANKED, FIXTURE])
def test_a_table_that_nobody_can_join_has_no_code(terms):
    assert code_of(table_of(*guests(), terms=terms)) == ""


@pytest.mark.parametrize("typed", ["40719153", " 4071 9153 ", "40-71\u201391.53", "4O7l 9I53", "\uff14071 9153"])
def test_a_code_is_read_however_it_is_typed(table, typed):
    assert join(typed).url == address_of(table)


def test_a_pasted_link_leads_to_this_sites_table_and_nowhere_else(table):
    assert join(f"Come and play. https://example.org/tables/{table.id.upper()}/?x=1").url == address_of(table)
    assert "No table on this site has that link." in join(f"https://example.org/tables/{'a' * 14}/").text


@pytest.mark.parametrize("typed", ["", "4071915", "407191533", "spades", "\0", "\u0664" * 8])
def test_what_is_no_code_is_explained(typed):
    assert "code is eight digits" in join(typed).text


def test_what_was_typed_is_kept_as_text():
    assert 'value="&quot;&gt;&lt;b&gt;"' in join('"><b>').text


def test_a_code_ends_with_its_table_and_is_cleared_away():
    code = code_of(table := table_of(host := guest()))
    assert code_of(leaving.leave(table.id, host)) == ""
    page = join(code).text
    assert "No table has that code" in page
    assert f'value="{code}"' in page
    code_of(other := table_of(host))
    assert JoinCode.objects.get().table_id == other.id


def test_a_code_that_is_taken_is_drawn_again(table, monkeypatch):
    draws = iter(["40719153", "11112222"])
    monkeypatch.setattr(join_codes, "get_random_string", lambda *how: next(draws))
    assert (code_of(table_of(guest())), code_of(table)) == ("1111 2222", "4071 9153")


def test_only_wrong_codes_count_and_past_the_limit_a_right_one_is_refused_alike(table, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"codes-address": "2/10 minutes"}
    tries = ["40719153"] * 3 + ["407", "00000000", "40719153", "00000001"]
    assert [join(typed).status_code for typed in tries] == [302, 302, 302, 200, 200, 302, 200]
    for typed in "00000002", "40719153":
        refused = join(typed)
        assert refused.status_code == 429
        assert 590 < int(refused["Retry-After"]) <= 600
        assert "Too many wrong codes" in refused.text
        assert f'value="{typed}"' in refused.text
    assert join(address_of(table)).url == join("40719153", "192.0.2.2").url == address_of(table)


def test_a_qr_code_brings_its_own_white_and_no_inline_style():
    html = Template("{% qr_code 'https://example.org/' label %}").render(Context({"label": '"<'}))
    assert 'fill="#fff"' in html
    assert 'stroke="#000"' in html
    assert 'aria-label="&quot;&lt;"' in html
    assert "style" not in html
