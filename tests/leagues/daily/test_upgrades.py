"""A day keeps the bots that it began with."""

import shutil
from datetime import timedelta

import pytest

from games.bots.levels import LEVELS
from games.bots.steady import asking, copies
from games.engine import Bid
from games.tables import tasks
from games.tables.automatic import shelf_of_bots
from games.tables.models import By, Kind, Move
from games.tables.storage.store import load
from leagues.daily.closing import GRACE
from leagues.daily.models import DailyDeal
from leagues.daily.playing import play_past, play_today
from leagues.daily.tasks import catch_up
from tests.games.tables.builders import act, client_for, guest, plain_action
from tests.leagues.daily.days import marks, play

# Neither searches, so no kernel is needed.
OLD_BOTS = "LEVELS.update(dict.fromkeys(LEVELS, lambda view, rng: view.legal[min(1, len(view.legal) - 1)]))"
OLD_BID, NEW_BID = "bid 1", "bid 2"


@pytest.fixture(autouse=True)
def _new_bots_in_a_new_data_folder(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path / "data"
    for level in LEVELS:
        monkeypatch.setitem(LEVELS, level, lambda view, rng: Bid(2) if Bid(2) in view.legal else view.legal[0])
    yield
    shutil.rmtree(shelf_of_bots(), ignore_errors=True)
    asking.close_pruned()


@pytest.fixture
def begin_before_an_upgrade(tmp_path, monkeypatch):
    """Today's first try, begun on an install whose `levels.py` ended with this line. That install is then deleted."""

    def begin(last_line=OLD_BOTS):
        old = tmp_path / "old"
        for package in "games/bots", "games/engine":
            shutil.copytree(copies.SOURCE / package, old / package, ignore=shutil.ignore_patterns("__pycache__"))
        with (old / "games/bots/levels.py").open("a") as levels:
            print(last_line, file=levels)
        with monkeypatch.context() as before:
            before.setattr(copies, "SOURCE", old)
            attempt = play_today(guest())
        shutil.rmtree(old)
        return attempt

    return begin


def step(attempt, timeline):
    """One action, or one try at it, after which any copy has had time to start."""
    state = load(attempt.table_id)
    if state.due_at:
        timeline.traveller.move_to(state.due_at + timedelta(seconds=1))
        tasks.advance(state.id, state.turn)
    else:
        act(state, str(plain_action(state)))
    for bots in asking._kept.values():
        bots.wait_for_start()


def bots_bids(attempt, timeline, steps=12):
    for _ in range(steps):
        step(attempt, timeline)
    bids = Move.objects.filter(table=attempt.table_id, kind=Kind.ACTION, by=By.BOT, text__startswith="bid")
    return list(bids.values_list("text", flat=True))


def warnings(caplog):
    return [record.message for record in caplog.records if "steady" in record.name]


def test_after_an_upgrade_the_open_day_has_the_old_bots_and_the_next_day_the_new(begin_before_an_upgrade, timeline):
    begun = begin_before_an_upgrade()
    assert bots_bids(begun, timeline) == [OLD_BID] * 3
    assert bots_bids(play(play_today(guest("Late")), hands=2), timeline, 5) == [OLD_BID] * 3
    assert bots_bids(marks()[0], timeline, 5) == [OLD_BID] * 4

    timeline.skip(hours=12, minutes=1)
    tomorrows = play_today(guest("Next"))
    catch_up()
    assert {path.name for path in shelf_of_bots().iterdir()} == {begun.deal.bots, copies.running_fingerprint()}
    assert bots_bids(tomorrows, timeline, 5) == [NEW_BID] * 3

    timeline.skip(seconds=2 * GRACE.seconds)
    catch_up()
    assert [path.name for path in shelf_of_bots().iterdir()] == [copies.running_fingerprint()]
    assert not asking._kept
    assert bots_bids(play_past(guest("Past"), DailyDeal.objects.get(day=begun.deal_id)), timeline, 5) == [NEW_BID] * 3


def test_the_table_waits_for_a_copy_that_is_starting_or_was_killed(begin_before_an_upgrade, timeline, caplog):
    attempt = begin_before_an_upgrade()
    while not asking._kept:
        step(attempt, timeline)
    assert bots_bids(attempt, timeline, 0) == []
    assert "The bots are getting ready" in client_for(attempt.player).get(attempt.table.get_absolute_url()).text

    (bots,) = asking._kept.values()
    bots._child._process.kill()
    assert bots_bids(attempt, timeline) == [OLD_BID] * 3
    assert warnings(caplog) == []


@pytest.mark.parametrize(
    ("last_line", "why"),
    [
        ("import a_library_that_has_gone", "exited with status 1"),
        ("LEVELS.update(dict.fromkeys(LEVELS, lambda view, rng: 'keep'))", "gave an illegal answer"),
    ],
)
def test_the_new_bots_play_if_the_copy_cannot(begin_before_an_upgrade, timeline, caplog, monkeypatch, last_line, why):
    monkeypatch.setattr(asking, "MOST_FAULTS", 1)
    assert bots_bids(begin_before_an_upgrade(last_line), timeline) == [NEW_BID] * 3
    (warning,) = warnings(caplog)
    assert why in warning


def test_the_new_bots_play_if_the_copy_is_missing(begin_before_an_upgrade, timeline, caplog):
    attempt = begin_before_an_upgrade()
    shutil.rmtree(shelf_of_bots())
    assert bots_bids(attempt, timeline) == [NEW_BID] * 3
    (warning,) = warnings(caplog)
    assert "is missing" in warning


def test_the_database_cannot_name_code_that_is_off_the_shelf(begin_before_an_upgrade, timeline, settings):
    attempt = begin_before_an_upgrade()
    (shelf_of_bots() / attempt.deal.bots).rename(settings.DATA_DIR / "elsewhere")
    DailyDeal.objects.update(bots="../elsewhere")
    assert bots_bids(attempt, timeline) == [NEW_BID] * 3


def test_a_worker_with_a_data_folder_of_its_own_keeps_a_copy_too(timeline):
    attempt = play_today(guest())
    shutil.rmtree(shelf_of_bots())
    assert bots_bids(attempt, timeline) == [NEW_BID] * 3
    assert copies.fingerprint(shelf_of_bots() / attempt.deal.bots) == attempt.deal.bots
    assert not asking._kept


def test_a_day_begins_even_if_no_copy_can_be_written(timeline, settings, caplog):
    settings.DATA_DIR.write_text("a file, where the folder should be")
    assert bots_bids(play_today(guest()), timeline) == [NEW_BID] * 3
    (warning,) = warnings(caplog)
    assert "No copy of the bots can be kept" in warning
