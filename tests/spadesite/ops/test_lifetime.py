"""No clock counts while no web process is serving. tests/stack/ops/test_stopping.py has the real signals."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from games.tables.models import Uptime
from games.tables.timing import uptime
from spadesite.ops.lifetime import Lifetime


@pytest.mark.parametrize(("loop_answers", "is_stopping"), [(True, False), (True, True), (False, False)])
def test_the_heart_beats_only_while_the_process_serves(db, monkeypatch, loop_answers, is_stopping):
    lifetime = Lifetime(None)
    lifetime.reactor = SimpleNamespace(callFromThread=lambda call: loop_answers and call())
    monkeypatch.setattr("spadesite.ops.lifetime._TO_ANSWER", 0)
    monkeypatch.setattr("games.live.stopping._is_stopping", is_stopping)
    monkeypatch.setattr(uptime, "time", SimpleNamespace(sleep=Mock(side_effect=SystemExit)))
    with pytest.raises(SystemExit):
        uptime._beat_for_ever(lifetime.is_serving)
    assert Uptime.objects.exists() == (loop_answers and not is_stopping)
