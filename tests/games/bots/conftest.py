from dataclasses import replace

import pytest

from games.bots.levels import LEVELS, prepare


@pytest.fixture(autouse=True)
def _search_for_real(monkeypatch, caplog):
    """Expert thinks less than usual, to keep the tests quick. A search that fails must not hide behind medium."""
    prepare("expert")
    monkeypatch.setitem(LEVELS, "expert", replace(LEVELS["expert"], cards=2_000))
    yield
    assert [record.message for record in caplog.get_records("call") if "search" in record.name] == []
