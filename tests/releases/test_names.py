"""Everything that a program written against a release could name still answers to it."""

import json
import logging
import re
import subprocess
import sys
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from unittest import mock

import pytest

from games.engine.game import Game
from games.engine.rules import Rules
from games.tables import terms
from games.tables.state import Occupant, TableState
from spadesite.moved.table import MOVED
from tests.releases.names import arguments_of, site_names

HERE = Path(__file__).parent
LINE = re.compile(r"(?P<module>[\w.]+)(:(?P<name>\w+)(\((?P<arguments>.*)\)|\.(?P<member>\w+)))?")
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def released(kind):
    return [line for path in sorted(HERE.glob(f"*.{kind}.txt")) for line in path.read_text().splitlines()]


def takes(old, new):
    """Whether every call that fitted the old arguments fits the new: the same, and then only optional ones."""
    if new[:1] == ["*"] and new[-1] == "**":  # it passes them on to its base class
        return True
    kept = all(now in (then, f"{then}=") for then, now in zip(old, new, strict=False))
    return kept and len(new) >= len(old) and all(it.endswith(("=", "*")) for it in new[len(old) :])


def fault_in(line):
    module, name, arguments, member = LINE.fullmatch(line).group("module", "name", "arguments", "member")
    if line == "spadesite.asgi":  # importing it would start the heartbeat
        return None if find_spec(line) else "it has gone"
    try:
        found = import_module(module)
        found = getattr(found, name) if name else found
    except (ImportError, AttributeError) as error:
        return repr(error)
    if member:
        declared = (name for kind in found.__mro__ for name in vars(kind).get("__annotations__", ()))
        fields = [*getattr(found, "base_fields", ()), *getattr(found, "model_fields", ()), *declared]
        return None if member in [*dir(found), *vars(found), *fields] else "the member has gone"
    if name in ("TableState", "TableView") or arguments is None:  # those two are tried below
        return None
    return None if takes(arguments.split(), arguments_of(found)) else f"it takes {arguments_of(found)}"


def test_every_released_module_function_and_class_is_there_with_its_arguments():
    assert len(released("python")) > 3000
    assert {line: fault for line in released("python") if (fault := fault_in(line))} == {}


def test_every_released_route_command_flag_setting_and_task_is_there():
    assert set(released("site")) - set(site_names()) == set()


@pytest.mark.parametrize("old", MOVED)
def test_an_old_name_warns_and_gives_the_new_one(old):
    module, _colon, name = old.partition(":")
    imported = import_module(module)
    with pytest.warns(DeprecationWarning, match=re.escape(MOVED[old].replace(":", "."))):  # noqa: PT031
        if name:
            getattr(imported, name)
        else:
            del sys.modules[module]
            import_module(module)


def test_an_old_name_is_the_same_object_and_can_be_patched():
    from games.tables import store
    from games.tables.storage import store as new

    real = new.load
    assert store.load is real
    with mock.patch("games.tables.store.load") as patched:
        assert new.load is patched
    assert new.load is real
    assert not hasattr(store, "never_there")


def test_a_plain_program_is_warned_at_its_own_line_and_needs_no_django():
    program = "from games.engine.record import replay\nimport sys; print('django' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=HERE.parents[1])
    assert done.stdout == "False\n"
    assert "<string>:1: DeprecationWarning: games.engine.record has moved to games.engine.records.record" in done.stderr


def test_the_site_itself_uses_no_old_name():
    program = "import django; django.setup(); from tests.releases.names import python_names; list(python_names())"
    command = [sys.executable, "-W", "always::DeprecationWarning", "-c", program]
    done = subprocess.run(command, capture_output=True, text=True, cwd=HERE.parents[1], check=True)
    assert "has moved to" not in done.stderr


def test_a_state_and_a_view_still_take_flags():
    from games.tables.board.view import TableView, table_view

    game, seats = Game.new(Rules()), (Occupant(),) * 4
    with pytest.warns(DeprecationWarning, match="in place of flags"):
        state = TableState("id", game, seats, 30, True, True, event_label="Ranked")
    assert (state.terms, state.clock, state.event_label) == (terms.RANKED_PARTNERS, 30, "Ranked")
    assert (state.rated, state.arranged, state.guided) == (True, True, False)
    assert replace(TableState("id", game, seats), guided=True).terms is terms.LESSON

    ranked = TableState("id", game, seats, kind=terms.RANKED.kind)
    assert replace(ranked, arranged=True).terms is terms.RANKED_PARTNERS

    view = table_view(state, None, likes=None)
    assert view.rated
    assert not view._replace(rated=False).rated
    assert TableView(*view[:10], resumable=True).terms is terms.FIXTURE


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("flags", "kind", "clock"),
    [
        ({}, terms.CASUAL, 0),
        ({"event_tag": "club"}, terms.OPEN_PLAY, 0),
        ({"rated": True}, terms.RANKED, 30),
        ({"resumable": True, "event_url": "/leagues/"}, terms.FIXTURE, 0),
        ({"resumable": True, "duplicate": True, "secrets_held": True}, terms.DUPLICATE, 0),
    ],
)
def test_a_table_is_still_opened_with_flags(flags, kind, clock):
    from games.tables.seating import open_table

    state = open_table(Rules(), [Occupant()] * 4, None, **flags)
    assert (state.terms, state.clock) == (kind, clock)


def test_the_old_log_format_and_roster_parts_still_work():
    from leagues.seasons.roster.charsets import decode
    from spadesite.logs import JsonLines

    line = json.loads(JsonLines().format(logging.makeLogRecord({"msg": "hello", "data": "a mail's text"})))
    assert (line["message"], set(line)) == ("hello", {"time", "level", "logger", "process", "message"})
    assert decode("Peña\r\n".encode("utf-16")) == "Peña\n"


def test_a_star_import_brings_the_names_that_have_left_a_module():
    names = {}
    exec("from games.engine.scoring import *", names)
    assert names["Line"] is names["ScoreLine"]


@pytest.mark.django_db
def test_the_released_middleware_still_sends_the_policy(settings, client):
    del settings.CONTENT_SECURITY_POLICY
    others = [name for name in settings.MIDDLEWARE if not name.startswith("csp.")]
    settings.MIDDLEWARE = [*others, "spadesite.security.content_security_policy", "spadesite.throttling.Throttle"]
    assert "default-src 'self'" in client.get("/")["Content-Security-Policy"]
