"""What the web process changes in Python's and daphne's ways. docs/performance.md has the worth of each."""

import gc
import sys
from socket import SOMAXCONN
from typing import Any

from spadesite.ops.lifetime import ports_of


def tune() -> None:
    """Call once the site is loaded."""
    gc.freeze()  # or every full collection would stop the pages while it walks what was just imported
    # What a page holds is soon replaced and makes no cycles, yet an older generation's collection walks all of it.
    # A full one stops a thousand pages for a quarter of a second. Some 4,000 sockets can close between two.
    gc.set_threshold(400, 200, 20)
    if reactor := sys.modules.get("twisted.internet.reactor"):  # None unless daphne is the server
        reactor.callWhenRunning(_tune_daphne, reactor)


def _tune_daphne(reactor: Any) -> None:
    for port in ports_of(reactor):
        port.socket.listen(SOMAXCONN)  # Twisted lets 50 connections wait. The rest would lose a second or more each
    # autobahn lays out its settings for a debug line at each handshake, whether it is logged or not.
    vars(sys.modules["autobahn.websocket.protocol"])["pformat"] = lambda _value: ""
