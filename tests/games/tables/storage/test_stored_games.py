"""stored_game.json is a table's rows as an earlier version wrote them. Never write it again to make this pass."""

import json
from pathlib import Path

import pytest
from django.utils import timezone

from games.engine.records.proof import verify
from games.engine.records.snapshot import load_game
from games.tables.models import Kind, Move, Seat, Status, Table
from games.tables.storage.codec import stored_rules
from games.tables.storage.log import rebuild, record_of
from tests.games.tables.builders import member

STORED = json.loads(Path(__file__).with_name("stored_game.json").read_text())


@pytest.fixture
def table(db):
    player, now = member(), timezone.now()
    columns = {name: STORED[name] for name in ("rules", "seed", "snapshot", "turn")}
    table = Table.objects.create(**columns, **STORED["result"], status=Status.FINISHED, ended_at=now)
    Seat.objects.bulk_create(Seat(table=table, number=number, bot="medium") for number in range(4))
    Move.objects.bulk_create(
        Move(
            table=table,
            number=number,
            kind=kind,
            by=by,
            seat=seat,
            text=text,
            data=data,
            at=now,
            player=player if kind == Kind.SEAT and not text else None,
        )
        for number, (kind, by, seat, text, data) in enumerate(STORED["log"], 1)
    )
    return table


def test_a_stored_log_still_adds_up_to_its_stored_snapshot(table):
    state = rebuild(table)
    assert state.game == load_game(stored_rules(STORED["rules"]), STORED["snapshot"])
    assert (state.turn, state.winner) == (STORED["turn"], STORED["result"]["winner"])


def test_a_stored_game_still_has_the_same_record_and_its_deals_check(table):
    record = record_of(table)
    assert record["hands"] == STORED["hands"]
    assert verify(record) == len(STORED["hands"])
