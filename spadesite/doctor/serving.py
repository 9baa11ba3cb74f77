"""Finding a running `spadesite serve`. Its workers and its cache are inside it, so only it knows how they are."""

from contextlib import suppress
from typing import NamedTuple

from django.conf import settings
from filelock import FileLock, Timeout

from spadesite.doctor.asking import NO_ANSWER, ask
from spadesite.ops.health import Checks

_ADDRESS = "serve.address"


class Serve(NamedTuple):
    address: str
    checks: Checks | None  # None if it does not answer


def note_address(address: str) -> None:
    with suppress(OSError):  # a full disk must not keep the site from starting
        (settings.DATA_DIR / _ADDRESS).write_text(address)


def running_serve() -> Serve | None:
    """A note can outlive its process, and another site take the port. With Redis there is no lock to tell by."""
    if not (settings.REDIS_URL or _is_locked()):
        return None
    address, checks = "", None
    with suppress(*NO_ANSWER):
        if address := (settings.DATA_DIR / _ADDRESS).read_text():
            checks = ask(f"{address}/healthz").checks
    # daphne may since have taken that port, but it does not start without a key of its own.
    if settings.REDIS_URL and (not checks or settings.HAS_OWN_KEY):
        return None
    return Serve(address, checks)


def _is_locked() -> bool:
    path = settings.DATA_DIR / "serve.lock"
    try:
        if path.exists():
            FileLock(path).acquire(0).lock.release()
    except Timeout:
        return True
    except OSError:  # another user's folder, which the disk's check tells of
        pass
    return False
