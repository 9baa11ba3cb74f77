"""People at a table without a browser: a socket each, which reconnects as static/js/socket.js does."""

import json
import math
import random
import re
import secrets
import socket
import time
from contextlib import suppress
from threading import Event, Thread

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import connect

from games.live.consumer import RECONNECT
from tests.stack.harness.waiting import PATIENCE, wait_until

_TURN = re.compile(r'name="turn" value="(\d+)"')
_ACTION = re.compile(r'name="action" value="(bid 3|play \w+)"')
_PRESS_AGAIN_AFTER = 1  # seconds


class Player(Thread):
    """Presses the first button on offer, and again if nothing comes of it, at every turn before `game.pause_at`."""

    def __init__(self, game, port, session_key):
        super().__init__(daemon=True)
        self.game = game
        self.url = f"ws://127.0.0.1:{port}/ws/tables/{game.id}"
        self.session_key = session_key
        self.socket = None
        self.connections = 0
        self.turn = -1
        self.choice = None
        self.pressed_at = None
        self.accepted = []  # the moves that it made, and then saw the table move on from
        self.sees_result = False
        self.complaints = []

    def drop(self):
        """Cut the connection without a goodbye, as a network does."""
        if self.socket:
            with suppress(OSError):
                self.socket.socket.shutdown(socket.SHUT_RDWR)

    def run(self):
        tries, headers = 0, {"Cookie": f"sessionid={self.session_key}"}
        while not self.game.left.is_set():
            try:
                with connect(self.url, additional_headers=headers, proxy=None, open_timeout=PATIENCE) as self.socket:
                    self._hear(self.socket.recv(PATIENCE))  # in an outage it is accepted, and closed at once
                    tries, self.connections = 0, self.connections + 1
                    self._play()
            except (OSError, WebSocketException) as error:
                if isinstance(error, ConnectionClosed) and error.rcvd and error.rcvd.code == RECONNECT:
                    self.complaints.append("It was told to reload.")
                self.game.left.wait(min(4, 0.25 * 2**tries) * random.uniform(0.5, 1))
                tries += 1

    def _play(self):
        while not self.game.left.is_set():
            with suppress(TimeoutError):
                self._hear(self.socket.recv(timeout=0.1))
            is_waiting = self.pressed_at and time.monotonic() < self.pressed_at + _PRESS_AGAIN_AFTER
            if self.choice and self.turn < self.game.pause_at and not is_waiting:
                self.pressed_at = time.monotonic()
                self.socket.send(json.dumps({"turn": self.turn, "action": self.choice}))

    def _hear(self, html):
        if "data-wanted" in html:
            self.socket.send(json.dumps({"entropy": secrets.token_hex(16)}))
        if (shown := _TURN.search(html)) and (turn := int(shown[1])) != self.turn:
            if turn < self.turn:
                self.complaints.append(f"The table went back from turn {self.turn} to {turn}.")
            if self.pressed_at:
                self.accepted.append(self.choice)
            self.turn, self.choice, self.pressed_at = turn, None, None
        if not self.choice and (offered := _ACTION.search(html)):
            self.choice = offered[1]
        self.sees_result |= 'id="result"' in html


class Game:
    """The people at one table, who are shared out among the web processes at `ports`."""

    def __init__(self, table_id, session_keys, ports, pause_at=math.inf):
        self.id = table_id
        self.pause_at = pause_at
        self.left = Event()
        self.players = [Player(self, ports[n % len(ports)], key) for n, key in enumerate(session_keys)]

    def __enter__(self):
        for player in self.players:
            player.start()
        return self

    def __exit__(self, *error):
        self.left.set()
        self.drop()
        for player in self.players:
            player.join(PATIENCE)

    def drop(self):
        for player in self.players:
            player.drop()

    def play_on(self, until=math.inf):
        self.pause_at = until

    def unharmed_outcome(self):
        """What `backstage.outcome` should say once the game has been rated."""
        once_each = [1] * len(self.players)
        return {
            "ending": "max-hands",
            "moves": [player.accepted for player in self.players],
            "ledger_entries": once_each,
            "rated_games": once_each,
            "moves_by_the_clock": 0,
            "seats_lost": 0,
            "offences": 0,
        }

    def wait_for_turn(self, turn):
        wait_until(lambda: all(player.turn >= turn for player in self.players), f"everyone to see turn {turn}")

    def wait_for_result(self):
        wait_until(lambda: all(player.sees_result for player in self.players), "everyone to see the result")
