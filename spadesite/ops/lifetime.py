"""When the web process is serving, and how it stops: within five seconds, and with a word to its sockets.

daphne speaks no ASGI lifespan. Left to itself it cancels whatever is in flight, and then waits for ever on a thread
that waits on the loop which it has stopped.
"""

import logging
import os
import signal
import sys
from threading import Event, Timer
from typing import Any

from games.live import stopping

logger = logging.getLogger(__name__)

_TO_FINISH, _TO_EXIT = 3.0, 4.0  # seconds from the signal
_TO_ANSWER = 2.0  # seconds. A loop that takes longer is not serving anyone


def ports_of(reactor: Any) -> list[Any]:
    return [reader for reader in reactor.getReaders() if hasattr(reader, "stopListening")]


class Lifetime:
    def __init__(self, inner: Any) -> None:
        self.inner = inner
        self.in_flight = 0
        self.reactor: Any = sys.modules.get("twisted.internet.reactor")  # None unless daphne is the server
        if self.reactor:
            self.reactor.callWhenRunning(self._take_over_signals)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        self.in_flight += 1
        try:
            return await self.inner(scope, receive, send)
        finally:
            self.in_flight -= 1

    def is_serving(self) -> bool:
        """Ask from another thread than the loop's."""
        if self.reactor:
            answered = Event()
            self.reactor.callFromThread(answered.set)
            if not answered.wait(_TO_ANSWER):
                return False
        return not stopping.is_stopping()

    def _take_over_signals(self) -> None:
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self._on_signal)

    def _on_signal(self, *signal_arguments: object) -> None:
        watchdog = Timer(_TO_EXIT, self._exit_at_once)
        watchdog.daemon = True
        watchdog.start()
        self.reactor.callFromThread(self._stop)

    def _stop(self) -> None:
        if stopping.is_stopping():
            return
        for port in ports_of(self.reactor):
            port.stopListening()
        stopping.announce()
        self._stop_when_idle(self.reactor.seconds() + _TO_FINISH)

    def _stop_when_idle(self, deadline: float) -> None:
        if not self.in_flight:
            self.reactor.callLater(0.05, self.reactor.stop)  # the last answer has yet to be written to its socket
        elif self.reactor.seconds() < deadline:
            self.reactor.callLater(0.05, self._stop_when_idle, deadline)
        else:
            self._exit_at_once()

    def _exit_at_once(self) -> None:
        """A thread cannot be cancelled. Its transaction is rolled back, as after a crash."""
        logger.warning("Stopping without waiting any longer. Requests and sockets still open: %d", self.in_flight)
        os._exit(0)
