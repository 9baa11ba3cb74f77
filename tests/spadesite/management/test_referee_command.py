import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from games.engine.rules import Rules
from spadesite.cli import main
from tests.games.engine.random_play import random_record

MANAGE = Path(__file__).parents[3] / "manage.py"
GOOD = random_record(Rules(), seed=1, hands=1)
BAD = GOOD | {"hands": [GOOD["hands"][0] | {"actions": [*GOOD["hands"][0]["actions"][:20], "0 play XX"]}]}


@pytest.fixture
def referee(tmp_path, monkeypatch, capsys):
    """Runs the command on a file with this content (None: no file), giving its exit code, verdicts and errors."""

    def run(content):
        path = tmp_path / "games.json"
        if content is not None:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        monkeypatch.setattr(sys, "argv", ["spadesite", "referee", str(path)])
        code = 0
        try:
            main()
        except SystemExit as stop:
            code = stop.code
        printed = capsys.readouterr()
        return code, list(map(json.loads, printed.out.splitlines())), printed.err

    return run


def test_it_reads_standard_input_and_needs_no_database(tmp_path):
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "spadesite.settings",
        "SPADES_DATA_DIR": str(tmp_path),
        "DATABASE_URL": f"sqlite:///{tmp_path}/no/such/folder/spades.sqlite3",
    }
    command = [sys.executable, MANAGE, "referee", "-"]
    done = subprocess.run(command, input=json.dumps(GOOD), env=environment, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    assert sum(json.loads(done.stdout)["hands"][0]["tricks"]) == 13


def test_a_good_record_exits_with_0(referee):
    code, [verdict], errors = referee(json.dumps(GOOD, indent=2))
    assert (code, verdict["ok"], errors) == (0, True, "")


def test_one_bad_record_exits_with_1_names_its_place_and_does_not_stop_the_rest(referee):
    code, verdicts, _ = referee("\n".join(map(json.dumps, [GOOD, BAD, GOOD])))
    assert (code, [verdict["ok"] for verdict in verdicts]) == (1, [True, False, True])
    assert (verdicts[1]["hand"], verdicts[1]["action"]) == (0, 20)
    assert "is not a card" in verdicts[1]["error"]


@pytest.mark.parametrize("content", ["", '{"format": ', "[" * 100_000, b"\xff\x00\xfe"], ids=range(4))
def test_a_broken_file_gets_a_verdict_and_no_traceback(referee, content):
    code, [verdict], errors = referee(content)
    assert (code, verdict["ok"], errors) == (1, False, "")


def test_a_missing_file_exits_with_2_and_is_named(referee):
    code, verdicts, errors = referee(None)
    assert (code, verdicts) == (2, [])
    assert errors.endswith("games.json: No such file or directory.\n")
