from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.live.refusals import Forbidden, Refused
from games.tables import terms
from games.tables.models import Status, Table
from games.tables.play.hints import hint_for
from games.tables.seats import chat, hosting, leaving
from games.tables.storage.secrecy import secrets_released
from tests.games.replays.games import end
from tests.games.tables.builders import act, guest, table_of

pytestmark = pytest.mark.django_db


def test_a_new_kind_of_event_is_one_definition(monkeypatch):
    novel = terms.Terms("novel", spectators=False, free_chat=False, leaving=terms.Leaving.WAITS, default_clock=45)
    monkeypatch.setitem(terms.KINDS, novel.kind, novel)
    ann = guest()
    table = act(table_of(ann, "easy", "easy", "easy", terms=novel), "look")

    assert (table.clock, table.spectators) == (45, False)
    with pytest.raises(Forbidden, match="Hints"):
        hint_for(table, ann)
    with pytest.raises(Forbidden, match="quick phrases"):
        chat.say(table.id, ann, "Hello")
    with pytest.raises(Refused, match="no spectators"):
        hosting.set_spectators(table.id, ann, True)
    with pytest.raises(Refused, match="change hands"):
        hosting.offer_seat(table.id, ann, 1, True)
    assert leaving.leave(table.id, ann).status == Status.PLAYING


@pytest.mark.parametrize("kind", terms.KINDS)
def test_only_a_duplicate_table_keeps_its_secrets_when_it_ends(kind):
    table = end(table_of(guest(), "easy", "easy", "easy", terms=terms.KINDS[kind]))
    assert secrets_released(Table.objects.get(pk=table.id)) is (kind not in ("duplicate", "daily", "past-daily"))


def test_the_upgrade_knows_each_kind_of_table_by_the_columns_that_release_0_1_gave_it():
    event = {"event_url": "/somewhere/"}
    written = {
        "casual": {},
        "ranked": {"rated": True, **event},
        "ranked-partners": {"rated": True, "arranged": True, **event},
        "open-play": {"event_tag": "club", **event},
        "fixture": {"resumable": True, "event_tag": "club", **event},
        "duplicate": {"resumable": True, "duplicate": True, "event_tag": "club", **event},
        "practice": {"practice": True},
        "lesson": {"practice": True, "guided": True},
    }
    for kind, columns in written.items():
        Table.objects.create(id=kind[:14], rules={}, snapshot={}, **columns)

    import_module("games.tables.migrations.0009_kinds").fill_kinds(apps, SimpleNamespace(connection=connection))

    assert dict(Table.objects.values_list("id", "kind")) == {kind[:14]: kind for kind in written}
    for table in Table.objects.all():
        copies = {
            name: value for name, value in table.terms.columns().items() if name not in ("spectators", "secrets_held")
        }
        assert copies.items() <= vars(table).items()
