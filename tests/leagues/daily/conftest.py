from datetime import UTC, datetime

import pytest

from games.tables.timing.uptime import beat


@pytest.fixture(autouse=True)
def _begin_at_noon_on_a_tuesday(timeline):
    timeline.traveller.move_to(datetime(2030, 1, 8, 12, tzinfo=UTC))
    beat(starting=True)
