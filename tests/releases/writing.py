"""Writes a release's database, what it must go on saying, and its names: python -m tests.releases.writing NAME

Run it once for a release, and keep the four files for good. Never write an old one again to make a test pass.
"""

import gzip
import json
import sys
import tempfile
from pathlib import Path

from tests.stack.harness.sites import CHECKOUT, Site

HERE = Path(__file__).parent
_FILL = """
from tests.releases.filling import fill
from tests.releases.reading import facts
fill()
result = facts()
"""
_NAMES = """
import os
from tests.releases.names import {kind}_names
os.chdir({checkout!r})
result = list({kind}_names())
"""


def main(name):
    with tempfile.TemporaryDirectory() as folder:
        site, backup = Site(Path(folder), {}), Path(folder, "backup")
        site.manage("migrate")
        facts = site.python(_FILL)
        for kind in "python", "site":
            names = site.python(_NAMES.format(checkout=str(CHECKOUT), kind=kind))
            (HERE / f"{name}.{kind}.txt").write_text("\n".join(names) + "\n")
        site.manage("backup", str(backup))
        with (HERE / f"{name}.sqlite3.gz").open("xb") as packed:
            packed.write(gzip.compress(backup.read_bytes(), mtime=0))
    (HERE / f"{name}.json").write_text(json.dumps(facts, indent=1) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
