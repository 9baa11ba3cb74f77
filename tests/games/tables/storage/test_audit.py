from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.tables.models import Move, Seat, Table
from tests.games.tables.builders import guests, latest, play_to_end, play_until, run_due, table_of

pytestmark = pytest.mark.django_db


def audit(*arguments):
    printed = StringIO()
    call_command("audit", *arguments, stdout=printed)
    return printed.getvalue()


@pytest.fixture
def table():
    """In the middle of a hand, with a bot to play."""
    table = table_of(guests(1)[0], "easy", "easy", "easy", max_hands=1)
    return play_until(table, lambda state: len(state.game.hand.plays) > 5 and state.to_act == 1)


def test_sound_tables_of_every_status_pass(table):
    table_of(guests(1)[0])
    play_to_end(table_of(*guests(), fixed_hands=1))
    assert audit() == "3 checked, 0 wrong, 0 with a broken log\n"


@pytest.mark.parametrize(
    "damage",
    [
        lambda table: Table.objects.update(turn=1),
        lambda table: Table.objects.update(version=3, due_at=None),
        lambda table: Table.objects.update(status="finished", winner=1, due_at=None),
        lambda table: Table.objects.update(snapshot={"start": [[0, 0], [0, 0]], "sheet": [], "hand": None}),
        lambda table: Table.objects.update(snapshot="nonsense"),
        lambda table: Seat.objects.filter(number=1).update(bot=""),
        lambda table: Seat.objects.filter(number=0).delete(),
    ],
)
def test_a_damaged_snapshot_is_found_and_rebuilt_and_the_game_goes_on(table, damage):
    damage(table)
    with pytest.raises(CommandError, match="--rebuild"):
        audit()

    assert f"{table.id}: rebuilt" in audit("--rebuild")

    assert "0 wrong" in audit(table.id)
    assert (latest(table).game, latest(table).seats) == (table.game, table.seats)
    assert run_due(table).turn > table.turn


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (lambda last: Move.objects.filter(number=2).delete(), "entry 2 is missing"),
        (lambda last: Move.objects.filter(number=last).delete(), "it ends at entry"),
        (lambda last: Move.objects.filter(number=last).update(text="bid 3"), "cannot be applied"),
    ],
)
def test_a_broken_log_is_named_and_its_snapshot_is_left_alone(table, damage, says):
    damage(table.version)
    printed = StringIO()
    with pytest.raises(CommandError, match="Restore a backup"):
        call_command("audit", "--rebuild", stdout=printed)
    assert says in printed.getvalue()
    assert latest(table) == table


def test_an_unknown_table_is_named():
    with pytest.raises(CommandError, match="no table nowhere"):
        audit("nowhere")
