import json
import multiprocessing
import os
import shlex
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from games.bots.arena.contestants import Contestant
from games.bots.arena.errors import ArenaError
from games.bots.arena.intervals import ratio_interval, share_interval
from games.bots.arena.match import A, B, Match, PlayedGame, play_game
from games.bots.arena.outside import BotFault, Patience
from games.bots.arena.tally import summarise
from games.bots.arena.workers import play_match
from games.engine.actions import parse_bid
from games.engine.game import Game
from games.engine.presets import PRESETS, parse_rules
from games.engine.records.record import replay
from games.engine.records.shuffle import deal_for
from games.engine.rules import Rules
from games.engine.view import seat_view
from tests.benchmarks.released_bot import seat_view_of

ONE_HAND = Rules(fixed_hands=1)
BOT = """
import json, os, subprocess, sys, threading

def note(pid):
    with open(sys.argv[1], "a") as pids:
        print(pid, file=pids)

note(os.getpid())
for turn, line in enumerate(sys.stdin):
    view = json.loads(line)
    answer = view["legal"][0]
    {behaviour}
    print(answer, flush=True)
"""
HANG = "threading.Event().wait(60)"


def played_here(match):
    contestants = [Contestant(name, match.patience) for name in match.names]
    return [play_game(match, number, contestants) for number in range(match.games)]


def is_running(pid):
    """An orphan that has been killed may linger as a zombie."""
    try:
        os.kill(pid, 0)
        return not Path("/proc").exists() or ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except (ProcessLookupError, FileNotFoundError):
        return False


@pytest.fixture
def started(tmp_path):
    return lambda: list(map(int, (tmp_path / "pids").read_text().split()))


@pytest.fixture
def outside(tmp_path, started):
    """Names a bot that makes the first legal action, after one line of other behaviour. None may outlive the test."""

    def write(behaviour="pass"):
        (tmp_path / "my bot.py").write_text(BOT.format(behaviour=behaviour))
        return "exec:" + shlex.join([sys.executable, "-S", str(tmp_path / "my bot.py"), str(tmp_path / "pids")])

    children = set(multiprocessing.active_children())
    yield write
    assert not list(filter(is_running, started()))
    assert set(multiprocessing.active_children()) <= children


def test_a_pair_shares_its_deals_and_a_changes_sides():
    records = [game.record for game in played_here(Match(("medium", "easy"), Rules(fixed_hands=2), 4, seed=1))]
    deals = [[(hand["dealer"], hand["deal"]) for hand in record["hands"]] for record in records]
    assert deals[0] == deals[1] != deals[2] == deals[3]
    assert [record["arena"]["sides"] for record in records] == [["medium", "easy"], ["easy", "medium"]] * 2


def test_a_bot_against_itself_comes_out_exactly_level():
    match = Match(("random", "random"), ONE_HAND, 6, seed=1)
    summary = summarise(match, played_here(match))
    assert summary["margin_per_hand"] == 0
    assert summary["wins"][A] == summary["wins"][B] > 0


def test_the_seed_decides_the_games_whatever_the_number_of_jobs():
    match = Match(("easy", "random"), ONE_HAND, 4, seed=7)
    records = [game.record for game in played_here(match)]
    assert [game.record for game in play_match(match, jobs=3)] == records
    assert played_here(Match(match.names, ONE_HAND, 2, seed=8))[0].record["hands"] != records[0]["hands"]


@pytest.mark.parametrize("preset", PRESETS)
def test_in_every_preset_a_holds_one_side_and_the_record_replays(preset):
    rules = parse_rules({"preset": preset, "fixed_hands": 2, "boston_wins": False})
    for side, game in enumerate(played_here(Match(("medium", "random"), rules, 2, seed=1))):
        assert (game.lineup.index(A), game.lineup.count(B)) == (side, rules.sides - 1)
        replayed = replay(game.record)
        assert replayed.sheet == game.sheet
        assert game.record["result"]["winner"] == replayed.outcome.winner


def one_hand(rules, lineup, bids, tricks, seconds=([0.001], [0.001])):
    game = Game.new(rules).scored(tuple(map(parse_bid, bids.split())), tricks)
    return PlayedGame(lineup, lineup[game.outcome.winner], game.sheet, seconds, {})


def test_the_figures_follow_each_bot_from_side_to_side():
    games = [
        one_hand(ONE_HAND, (A, B), "nil 4 4 4", (0, 3, 6, 4), ([n / 1000 for n in range(1, 100)], [0.002])),  # 142, -80
        one_hand(ONE_HAND, (B, A), "nil 3 4 4", (1, 4, 4, 4), ([0.1], [0.002])),  # -59, 71
    ]
    expected = {
        "wins": [2, 0],
        "margin_per_hand": (222 + 130) / 2,
        "margin_per_hand_ci95": None,
        "sets": [0, 1],
        "bags": [3, 1],
        "nils_bid": [1, 1],
        "nils_made": [1, 0],
        "move_ms_mean": [50.5, 2],
        "move_ms_p95": [95, 2],
    }
    summary = summarise(Match(("easy", "easy"), ONE_HAND, 2, seed=1), games)
    assert {key: summary[key] for key in expected} == expected


def test_with_more_sides_the_margin_is_over_the_mean_of_the_rest():
    rules = Rules(players=3, team_size=1, fixed_hands=1)
    games = [one_hand(rules, (A, B, B), "9 5 3", (9, 5, 3)), one_hand(rules, (B, A, B), "9 5 3", (9, 5, 3))]
    summary = summarise(Match(("easy", "easy"), rules, 2, seed=1), games)
    assert (summary["wins"], summary["margin_per_hand"]) == ([1, 1], ((90 - 40) + (50 - 60)) / 2)


def test_pairs_that_split_give_a_narrower_interval_than_pairs_won_or_lost_whole():
    assert share_interval([0, 1] * 50) == pytest.approx((0.404, 0.596), abs=0.001)
    assert share_interval([0.5] * 90 + [0, 1] * 5) == pytest.approx((0.469, 0.531), abs=0.001)


def test_winning_a_few_games_in_a_row_leaves_room_for_doubt():
    assert share_interval([1] * 5) == pytest.approx((0.566, 1), abs=0.001)


@pytest.mark.parametrize("pairs", [3, 15])
def test_the_margins_interval_holds_the_truth_19_times_in_20(pairs):
    rng, held = Random(1), 0
    for _ in range(1000):
        hands = [rng.randint(14, 22) for _ in range(pairs)]
        low, high = ratio_interval([rng.gauss(5 * count, 200) for count in hands], hands)
        held += low < 5 < high
    assert 930 < held < 970


def test_an_outside_bot_is_started_once_a_seat_and_kept_between_games(outside, started):
    name = outside("assert view['seat'] == globals().setdefault('seat', view['seat'])")
    games = list(play_match(Match((name, "easy"), ONE_HAND, 4, seed=1), jobs=1))
    assert len(started()) == 4
    decisions = 2 * (1 + 1 + 13)  # two seats look, bid and play
    assert [len(game.move_seconds[A]) for game in games] == [decisions - 2, decisions - 2, decisions, decisions]


@pytest.mark.parametrize(
    ("behaviour", "cause"),
    [
        ("if turn == 3: sys.exit(7)", "exited with status 7"),
        ("os.kill(os.getpid(), 9)", "was killed by signal 9"),
        (f"if turn == 3: note(subprocess.Popen(['sleep', '60']).pid); {HANG}", "gave no answer in 0.5 s"),
        ("answer = 'hello'", "unreadable answer, 'hello'"),
        ("os.write(1, b'\\xff' * 5000)", "unreadable answer"),
        ("answer = 'bid 3'", "must look at the cards before"),
        ("if turn == 3: answer = 'play BJ'", "illegal answer, 'play BJ'"),
    ],
)
def test_a_faulty_outside_bot_is_named_with_the_cause_and_its_view(outside, behaviour, cause):
    name = outside(behaviour)
    with pytest.raises(ArenaError, match=cause) as raised:
        list(play_match(Match(("easy", name), ONE_HAND, 2, seed=1, patience=Patience(30, 0.5)), jobs=1))
    blame, view = str(raised.value).split("\nIts view was: ")
    assert f"{name} at seat {json.loads(view)['seat']} " in blame


def test_the_first_answer_has_its_own_time_limit(outside):
    contestant = Contestant(outside(HANG), Patience(first=0.3, later=30))
    game = Game.new(ONE_HAND).deal(deal_for(ONE_HAND, b"seed", 0))
    with pytest.raises(BotFault, match=r"gave no answer in 0\.3 s"):
        contestant.decide(seat_view(game, game.to_act), Random(1))
    contestant.close()


def test_a_fault_in_one_worker_stops_the_bots_of_the_others(outside):
    name = outside(f"if turn == 5: sys.exit(7) if view['seat'] % 2 else {HANG}")
    with pytest.raises(ArenaError, match=r"In game 2, .* exited with status 7"):
        list(play_match(Match((name, "easy"), ONE_HAND, 2, seed=1), jobs=2))


def test_a_worker_that_dies_is_reported():
    match = Match(("random", "random"), ONE_HAND, 10_000, seed=1)
    children = set(multiprocessing.active_children())
    games = play_match(match, jobs=1)
    next(games)
    (worker,) = set(multiprocessing.active_children()) - children
    worker.kill()
    with pytest.raises(ArenaError, match="worker process died"):
        list(games)


def test_partners_change_seats_from_pair_to_pair_and_the_record_says_so():
    games = played_here(Match(("medium+random", "easy"), ONE_HAND, 4, seed=1))
    assert [" ".join(game.record["arena"]["seats"]) for game in games] == [
        "medium easy random easy",
        "easy medium easy random",
        "random easy medium easy",
        "easy random easy medium",
    ]


def test_the_last_named_fills_a_side_of_three():
    match = Match(("medium+random", "easy"), Rules(players=6, team_size=3), 6, seed=1)
    sides = [match.seating(number)[::2] for number in (0, 2, 4)]
    assert sides == [("medium", "random", "random"), ("random", "random", "medium"), ("random", "medium", "random")]


def test_an_outside_partner_plays_its_own_seat_and_is_the_one_timed(outside, started):
    name = "random+" + outside("assert view['seat'] >= 2; threading.Event().wait(0.002)") + " c++"
    games = list(play_match(Match((name, "easy"), ONE_HAND, 2, seed=1), jobs=1))
    assert len(started()) == 2
    assert all(len(game.move_seconds[A]) == 14 and min(game.move_seconds[A]) >= 0.002 for game in games)


@pytest.mark.parametrize(
    ("name", "preset", "why"),
    [
        ("easy+easy+medium", "classic", "names 3 bots, but a side seats 2"),
        ("easy+medium", "solo", "names 2 bots, but a side seats 1"),
        ("easy+", "classic", "needs a bot on each side of a plus"),
        ("easy+wizard", "classic", "There is no bot 'wizard'"),
        ("easy+exec:", "classic", "exec: needs a command"),
    ],
)
def test_a_side_that_cannot_be_seated_is_refused(name, preset, why):
    with pytest.raises(ArenaError, match=why):
        Match(("easy", name), PRESETS[preset], 2, seed=1)


@pytest.mark.parametrize("preset", ["jjd", "blind-nil-200", "two-player"])
def test_the_bot_from_another_checkout_rebuilds_each_view_from_its_json(preset):
    def as_scored(view):
        return replace(view, misdeals=0, sheet=[[(s.total, s.was_set) for s in hand.sides] for hand in view.sheet])

    class Rebuilding(Contestant):
        def decide(self, view, rng, bot):
            rebuilt[view.seat] = seat_view_of(json.loads(json.dumps(view.as_json())), rebuilt.get(view.seat))
            assert as_scored(rebuilt[view.seat]) == as_scored(view)
            return super().decide(view, rng, bot)

    rebuilt, match = {}, Match(("random", "easy"), replace(PRESETS[preset], max_hands=4, floor=None), 2, seed=3)
    for number in range(match.games):
        play_game(match, number, [Rebuilding(name, match.patience) for name in match.names])
    assert any(view.sheet for view in rebuilt.values())
