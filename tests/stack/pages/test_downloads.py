"""Downloads as daphne really sends them. Notices make a file long for far less work than games."""

import json
from contextlib import closing
from http.client import HTTPConnection, IncompleteRead

import pytest

from tests.stack.harness.waiting import PATIENCE

DATA = "/settings/data/"


def guest_with_notices(site, count, length):
    """Their id and their session's cookie. The first notice is the file's last."""
    return site.python(f"""
        from secrets import token_hex
        from tests.games.tables.builders import client_for, guest, session_cookie
        player = guest()
        Notice.objects.bulk_create(Notice(player=player, text=token_hex({length} // 2)) for _ in range({count}))
        result = player.pk, session_cookie(client_for(player))
    """)


def start(site, cookie):
    connection = HTTPConnection("127.0.0.1", site.port, timeout=PATIENCE)
    connection.request("GET", DATA, headers={"Cookie": cookie, "Connection": "close"})
    return closing(connection.getresponse())


def test_a_browser_saves_the_whole_of_a_compressed_file(embedded, visitors):
    _id, cookie = guest_with_notices(embedded, 10, 100_000)
    page, (name, value) = visitors.arrive(embedded), cookie.split("=")
    page.context.add_cookies([{"name": name, "value": value, "url": embedded.url}])
    page.goto("/settings/")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Download your data").click()
    assert len(json.loads(saved.value.path().read_text())["notices"]) == 10


def test_a_file_is_made_no_faster_than_its_client_reads(embedded):
    player_id, cookie = guest_with_notices(embedded, 1000, 16_000)  # far more than the sockets hold
    with start(embedded, cookie) as slow:
        with start(embedded, cookie) as quick:  # they take turns, so the first has had as many
            quick.read()
        notices = f"Notice.objects.filter(player={player_id})"
        embedded.python(f"{notices}.filter(pk={notices}.last().pk).update(text='Late')")
        assert json.load(slow)["notices"][-1]["text"] == "Late"
    embedded.python(f"{notices}.delete()")


def test_a_download_that_fails_half_way_is_cut_off(embedded):
    player_id, cookie = guest_with_notices(embedded, 3, 100_000)
    table_id = embedded.python(f"""
        from tests.games.replays.games import end
        from tests.games.tables.builders import table_of
        result = end(table_of(Player.objects.get(pk={player_id}), "easy", "easy", "easy")).id
        Move.objects.filter(table=result, kind="end").update(kind="deal")  # which no record can be made of
    """)
    log = embedded.web.log
    with start(embedded, cookie) as response, pytest.raises((IncompleteRead, ConnectionResetError)):
        response.read()
    assert f"{DATA} was cut short" in embedded.web.log
    embedded.web.log_path.write_text(log)  # that traceback is expected
    embedded.python(f"Table.objects.filter(pk='{table_id}').delete()")
