"""Word that this process is stopping, for what would otherwise stay open: sockets and the API's waits."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

_is_stopping = False
_listeners: set[Callable[[], object]] = set()


def is_stopping() -> bool:
    return _is_stopping


def announce() -> None:
    """Call it on the server's loop, where the listeners live."""
    global _is_stopping
    _is_stopping = True
    for listener in list(_listeners):
        listener()


@contextmanager
def when_stopping(listener: Callable[[], object]) -> Iterator[None]:
    if _is_stopping:
        listener()
    _listeners.add(listener)
    try:
        yield
    finally:
        _listeners.discard(listener)
