from dataclasses import replace
from pathlib import Path

import pytest

from games.bots.levels import LEVELS, prepare


@pytest.hookimpl(tryfirst=True)  # older versions of xdist read the groups in this hook
def pytest_collection_modifyitems(items):
    """These stay with one process, so that no other has to compile for them or to generate their positions."""
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.xdist_group("bots"))


@pytest.fixture(autouse=True)
def _search_for_real(monkeypatch, caplog):
    """Expert thinks less than usual, to keep the tests quick. A search that fails must not hide behind medium."""
    prepare("expert")
    monkeypatch.setitem(LEVELS, "expert", replace(LEVELS["expert"], cards=2_000))
    yield
    assert [record.message for record in caplog.get_records("call") if "search" in record.name] == []
