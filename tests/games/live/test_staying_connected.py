"""The server's half of static/js/socket.js."""

import pytest
from channels.testing import WebsocketCommunicator
from django.db import OperationalError
from psycopg_pool import PoolTimeout

from games.live.consumer import OVER_A_LIMIT, PING, PONG, TRY_AGAIN
from spadesite.routing import sockets as application
from tests.games.tables.builders import client_for, guests, session_cookie, table_of
from tests.games.tables.sockets import PATIENCE, Socket


def test_idle_pages_are_answered_without_using_up_the_allowance_that_they_share(sockets, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"messages": "1/hour"}
    for _page in range(3):
        page = sockets.open("/ws/lobby")
        page.send(PING)
        assert page.receive() == PONG


def test_a_flood_of_pings_is_limited_like_any_other(sockets, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"messages": "2/hour"}
    page = sockets.open("/ws/lobby")
    for _ping in range(20):
        page.send(PING)
    assert page.close_code() == OVER_A_LIMIT


@pytest.mark.parametrize("reader", ["players.accounts.identity._player_of_session", "tables.web.consumers.visit"])
def test_an_outage_fails_no_handshake_for_firefox_would_delay_the_next(sockets, monkeypatch, reader):
    def wait_in_vain(*_args):
        raise OperationalError from PoolTimeout()

    ann, *_ = players = guests()
    path = f"/ws/tables/{table_of(*players).id}"
    headers = [(b"host", b"localhost:8000"), (b"cookie", session_cookie(client_for(ann)).encode())]
    monkeypatch.setattr(f"games.{reader}", wait_in_vain)
    page = Socket(sockets, WebsocketCommunicator(application, path, headers))
    sockets.opened.append(page)

    is_accepted, _protocol = page.run(page.communicator.connect(PATIENCE))

    assert is_accepted
    assert page.close_code() == TRY_AGAIN
