"""What a database says, read through the site's own code. These run inside a site, through `Site.python`."""

import json
from hashlib import sha256

from django.apps import apps

from games.engine.records.proof import verify
from games.engine.records.record import replay
from games.players.models import Player
from games.stats.models import SeatCounts
from games.tables.models import ChatLine, Seat, Status, Table
from games.tables.storage.audit import audit
from games.tables.storage.log import record_of
from games.tables.storage.secrecy import secrets_released
from games.tables.storage.store import load
from leagues.ratings.models import LedgerEntry, Rating
from leagues.ratings.tally import Tally
from leagues.seasons.models import Season
from leagues.seasons.standings import standings
from spadesite.ops.demo import Demo
from tests.games.tables.builders import PASSWORD, guest, table_of

_CHANGE_BY_THEMSELVES = ("contenttypes", "auth")  # migrations add to these


def facts():
    """Only what must stay true in every later version."""
    models = [model for model in apps.get_models() if model._meta.app_label not in _CHANGE_BY_THEMSELVES]
    return {
        "rows": {model._meta.label: count for model in models if (count := model._base_manager.count())},
        "games": {table.pk: _game(table) for table in Table.objects.order_by("pk")},
        "ratings": {f"{it.player} {it.pool}": round(it.rating, 6) for it in Rating.objects.order_by("pk")},
        "standings": [
            [str(row.entry), row.wins, row.losses] for rows in standings(Season.objects.get()).values() for row in rows
        ],
        "chat": [line.text for line in ChatLine.objects.all()],
        "logs_in": Player.objects.get(username="Staff").check_password(PASSWORD),
    }


def _game(table):
    assert audit(table.pk) == []
    if table.status != Status.FINISHED or not secrets_released(table):
        return f"{table.status} at turn {load(table.pk).turn}"
    record = record_of(table)
    assert verify(record) == len(record["hands"])
    actions = _digest([[hand.get("deal"), hand.get("stock"), hand["actions"]] for hand in record["hands"]])
    return f"{list(replay(record).standing.totals)} {actions}"


def seats_counted():
    """The people's seats that have statistics, those at finished games, and whether the old ledger agrees."""
    finished = Seat.objects.filter(table__status=Status.FINISHED, player__isnull=False)
    kept = LedgerEntry.objects.values_list("game", "seat", *Tally._fields)
    counted = SeatCounts.objects.values_list("seat__table", "seat__number", *Tally._fields)
    return len(counted), finished.count(), set() < set(kept) <= set(counted)


def every_row():
    """A digest of each table of the database, to the microsecond."""
    return {
        model._meta.label: _digest(sorted(json.dumps(row, sort_keys=True, default=str) for row in _rows(model)))
        for model in apps.get_models(include_auto_created=True)
    }


def _rows(model):
    return model._base_manager.values_list(*(field.attname for field in model._meta.concrete_fields))


def _digest(value):
    return sha256(json.dumps(value).encode()).hexdigest()[:16]


def play_on():
    """Finish the games that were in play, and open another. Returns how many of them are then unfinished."""
    demo = Demo()
    table_of(guest("New"), "easy", "easy", "easy", max_hands=1)
    demo.levels = dict.fromkeys(Player.objects.values_list("pk", flat=True), "easy")
    for table in Table.objects.filter(status=Status.PLAYING):
        demo.play(table.pk)
    return Table.objects.filter(status=Status.PLAYING).count()
