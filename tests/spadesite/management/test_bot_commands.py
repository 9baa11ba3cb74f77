import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from games.bots.levels import LEVELS
from games.bots.yardstick import random_bot
from games.engine.records.record import replay
from games.engine.rules import Rules
from spadesite.cli import main
from tests.games.engine.random_play import random_record

MANAGE = Path(__file__).parents[3] / "manage.py"
ONE_HAND = '{"fixed_hands": 1}'
BETWEEN_HANDS = random_record(Rules(), seed=1, hands=1)
OVER = random_record(Rules(fixed_hands=1), seed=1, hands=1)


def cut(length, *more):
    hand = BETWEEN_HANDS["hands"][0]
    return BETWEEN_HANDS | {"hands": [hand | {"actions": [*hand["actions"][:length], *more]}]}


def legal(record):
    game = replay(record)
    return [str(action) for action in game.legal_actions(game.to_act)]


@pytest.fixture
def spadesite(monkeypatch, capsys):
    """Runs a command, giving its exit code, output and errors."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["spadesite", *map(str, arguments)])
        code = 0
        try:
            main()
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run


@pytest.fixture
def suggest(spadesite, tmp_path):
    def run(records, bot="medium"):
        path = tmp_path / "games.json"
        path.write_text("\n".join(record if isinstance(record, str) else json.dumps(record) for record in records))
        code, out, err = spadesite("suggest", "--bot", bot, "--seed", 1, path)
        return code, out.splitlines(), err.splitlines()

    return run


def test_the_arena_needs_no_database_and_the_referee_accepts_its_records(spadesite, tmp_path):
    records = tmp_path / "games.jsonl"
    arguments = ["medium", "random", "--games", "4", "--seed", "1", "--rules", "quick", "--json", "--records", records]
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "spadesite.settings",
        "DATABASE_URL": "",
        "SPADES_DATA_DIR": str(tmp_path / "data"),
    }
    done = subprocess.run(
        [sys.executable, MANAGE, "arena", *arguments], env=environment, capture_output=True, text=True, check=True
    )
    summary = json.loads(done.stdout)
    assert (summary["games"], summary["wins"], len(summary["move_ms_p95"])) == (4, [4, 0], 2)
    assert "4/4" in done.stderr
    assert not list(tmp_path.rglob("*.sqlite3"))

    code, out, _ = spadesite("referee", records)
    verdicts = list(map(json.loads, out.splitlines()))
    assert (code, [verdict["winner"] for verdict in verdicts]) == (0, [0, 1, 0, 1])
    lead = sum(verdict["totals"][n % 2] - verdict["totals"][1 - n % 2] for n, verdict in enumerate(verdicts))
    hands = sum(len(verdict["hands"]) for verdict in verdicts)
    assert summary["margin_per_hand"] == pytest.approx(lead / hands, abs=0.001)


def test_the_report_gives_a_fresh_seed_that_repeats_the_match(spadesite):
    arguments = ["arena", "easy", "random", "--games", 4, "--rules", ONE_HAND, "--jobs", 1]
    _, first, _ = spadesite(*arguments)
    _, second, _ = spadesite(*arguments, "--seed", re.search(r"seed (\d+)", first)[1])
    assert first.partition("Move")[0] == second.partition("Move")[0]
    assert all(label in first for label in ("95% interval", "Sets", "Bags", "Nils made", "Move, p95"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["easy", "easy", "--games", 3], "must be even"),
        (["easy", "easy", "--games", 0], "at least 2"),
        (["easy", "genius"], "no bot 'genius'. Choose from easy, medium"),
        (["exec:", "easy"], "needs a command"),
        (["exec:python 'bot", "easy"], "no closing quotation"),
        (["exec:./no-such-bot", "easy"], "could not be started: No such file"),
        (["easy", "easy", "--rules", "bridge"], "no preset 'bridge'"),
        (["easy", "easy", "--rules", '{"players": 9}'], "players must be a whole number from 2 to 8"),
        (["easy", "easy", "--rules", '{"players"'], "not valid JSON"),
        (["easy", "easy", "--jobs", 0], "--jobs must be at least 1"),
        (["easy", "easy", "--records", MANAGE.parent], "Cannot write"),
    ],
)
def test_a_match_that_cannot_be_played_says_why(spadesite, arguments, cause):
    code, out, err = spadesite("arena", "--games", 2, *arguments)
    assert (code, out) == (1, "")
    assert cause in err


def test_suggest_prints_a_legal_action_for_each_record(suggest):
    records = [cut(length) for length in (0, 1, 3, 12, 30)]
    code, actions, errors = suggest(records)
    assert (code, errors) == (0, [])
    assert all(action in legal(record) for action, record in zip(actions, records, strict=True))


def test_a_seeded_suggestion_does_not_depend_on_the_other_records(suggest, monkeypatch):
    monkeypatch.setitem(LEVELS, "easy", random_bot)
    records = [cut(length) for length in range(10, 30)]
    assert suggest(records, "easy")[1] == suggest(records[::-1], "easy")[1][::-1]


def test_suggest_names_the_records_that_it_cannot_answer_and_carries_on(suggest):
    code, actions, errors = suggest(["not json", OVER, BETWEEN_HANDS, cut(20, "0 play XX"), cut(20)])
    assert (code, len(actions)) == (1, 1)
    assert actions[0] in legal(cut(20))
    assert [error.split(": ")[0] for error in errors] == [
        "Record 1 (line 1)",
        "Record 2 (line 2)",
        "Record 3 (line 3)",
        "Record 4 (line 4, hand 0, action 20)",
    ]
    assert "the game is over" in errors[1]
    assert "not dealt" in errors[2]


def test_suggest_lists_the_levels_when_given_another(suggest):
    code, actions, errors = suggest([cut(20)], bot="genius")
    assert (code, actions) == (2, [])
    assert "medium" in errors[-1]
