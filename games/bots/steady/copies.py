"""Copies of the bots and the engine, each in a folder named by its fingerprint, which outlast an upgrade."""

import logging
import os
import re
import shutil
from collections.abc import Collection
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

logger = logging.getLogger(__name__)

SOURCE = Path(__file__).parents[3]

# `python FOLDER` runs a copy, wherever its version keeps its parts. It imports nothing of the installed site.
_FRAME = {
    "__main__.py": b"from games.bots.steady.answering import main\n\nmain()\n",
    "games/__init__.py": b"",
}


@cache
def fingerprint(source: Path) -> str:
    return _fingerprint_of(_files(source))


def running_fingerprint() -> str:
    return fingerprint(SOURCE)


def find_copy(shelf: Path, name: str) -> Path | None:
    """The name comes from the database, so it must not lead off the shelf."""
    return shelf / name if re.fullmatch("[0-9a-f]+", name) and os.access(shelf / name, os.R_OK) else None


def keep_copy(shelf: Path) -> str:
    """Of the running bots, if there is none yet. Returns their fingerprint, even if the copy could not be written."""
    name = running_fingerprint()
    if not find_copy(shelf, name):
        _write(shelf, name)
    return name


def prune_copies(shelf: Path, needed: Collection[str]) -> None:
    """The running bots' stays too, as an event may be beginning with it."""
    for folder in shelf.glob("*"):
        if folder.name.partition(".")[0] not in (*needed, running_fingerprint()):
            shutil.rmtree(folder, ignore_errors=True)


def _write(shelf: Path, name: str) -> None:
    files = _files(SOURCE)
    if _fingerprint_of(files) != name:
        _warn_once(shelf, "their files have changed since this process started")
        return
    try:
        shelf.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        shelf.mkdir(mode=0o700, exist_ok=True)
        with TemporaryDirectory(prefix=f"{name}.", dir=shelf) as unfinished:
            for path, content in (files | _FRAME).items():
                file = Path(unfinished, name, path)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
            Path(unfinished, name).rename(shelf / name)
    except OSError as error:
        if not find_copy(shelf, name):  # or another process was quicker
            _warn_once(shelf, error.strerror)


@cache
def _warn_once(shelf: Path, why: str | None) -> None:
    logger.warning("No copy of the bots can be kept in %s, so an upgrade would change them in mid-day: %s", shelf, why)


def _files(source: Path) -> dict[str, bytes]:
    paths = (path for package in ("bots", "engine") for path in Path(source, "games", package).rglob("*"))
    return {
        path.relative_to(source).as_posix(): path.read_bytes()
        for path in paths
        if path.is_file() and "__pycache__" not in path.parts
    }


def _fingerprint_of(files: dict[str, bytes]) -> str:
    listing = sorted((path, sha256(content).hexdigest()) for path, content in files.items())
    return sha256(repr(listing).encode()).hexdigest()[:16]
