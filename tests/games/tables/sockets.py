"""The site's websockets, for tests that are not async. The event loop runs only while a test waits on a socket."""

import asyncio
import json
import re

from channels.testing import WebsocketCommunicator

from games.tables.board.page import fragments
from games.tables.board.table_view import table_view
from spadesite.routing import sockets as application
from tests.games.tables.builders import client_for, latest, session_cookie
from tests.games.tables.pages import words_in

PATIENCE = 10  # seconds, spent only by a test that is failing


class Sockets:
    """The `sockets` fixture."""

    def __enter__(self):
        self.runner = asyncio.Runner()
        self.opened = []
        return self

    def __exit__(self, *error):
        with self.runner:
            for socket in list(self.opened):
                socket.close()

    def open(self, path, client=None, origin="http://localhost:8000", host="localhost:8000"):
        """A socket that has had its first message, or None if it was refused."""
        if socket := self.connect(path, client, origin, host):
            socket.receive()
        return socket

    def connect(self, path, client=None, origin="http://localhost:8000", host="localhost:8000"):
        headers = {"host": host, "origin": origin, "cookie": client and session_cookie(client)}
        encoded = [(name.encode(), value.encode()) for name, value in headers.items() if value]
        socket = Socket(self, WebsocketCommunicator(application, path, encoded))
        self.opened.append(socket)
        accepted, _ = self.runner.run(socket.communicator.connect(PATIENCE))
        return socket if accepted else None

    def at(self, table, player=None, client=None):
        """A page at a table, open in `client` or else in a new browser of the player's."""
        socket = self.open(f"/ws/tables/{table.id}", client or client_for(player))
        socket.table, socket.player_id = table, player and player.pk
        return socket


class Socket:
    """`received` is every message so far. `parts` is the page that they add up to, by the id of each fragment."""

    def __init__(self, sockets, communicator):
        self.sockets, self.communicator, self.run = sockets, communicator, sockets.runner.run
        self.received, self.parts = [], {}

    @property
    def html(self):
        return "".join(self.parts.values())

    def send(self, message):
        """Text and bytes go as they are, and anything else as JSON."""
        if isinstance(message, bytes):
            content = {"bytes": message}
        else:
            content = {"text": message if isinstance(message, str) else json.dumps(message)}
        self.run(self.communicator.send_input({"type": "websocket.receive", **content}))

    def click(self, action):
        """Send an action with the turn that the page shows, as htmx does."""
        self.send({"action": action, "turn": re.search(r'value="(\d+)"', self.parts["turn"])[1], "HEADERS": {}})

    def receive(self):
        html = self.run(self.communicator.receive_from(PATIENCE))
        self.received.append(html)
        self.parts |= _parts(html)
        return html

    def wait_for(self, condition):
        while not condition():
            self.receive()

    def notice(self):
        """Wait to be told why something was refused."""
        self.parts.pop("notice", None)
        self.wait_for(lambda: "notice" in self.parts)
        return words_in(self.parts.pop("notice"))

    def catch_up(self):
        """Wait until the page shows the table as the database now has it."""
        page = fragments(table_view(latest(self.table), self.player_id))
        wanted = _parts("".join(map(str, page.values())))
        self.wait_for(lambda: wanted.items() <= self.parts.items())
        return self

    def close_code(self):
        """Wait for the site to close the socket."""
        while (event := self.run(self.communicator.receive_output(PATIENCE)))["type"] != "websocket.close":
            pass
        return event["code"]

    def close(self):
        self.sockets.opened.remove(self)
        if not self.communicator.future.cancelled():  # a wait that times out cancels it
            self.run(self.communicator.disconnect(timeout=PATIENCE))


def _parts(html):
    pieces = re.split(r'(?=<\w+ id="[^"]+" hx-swap-oob)', html)[1:]
    return {piece.split('"')[1]: piece for piece in pieces}
