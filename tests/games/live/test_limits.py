import pytest
import time_machine
from django.utils import timezone

from games.live.limits import spend
from games.live.refusals import TooMany


def test_each_person_has_their_own_count_of_each_thing(settings):
    settings.RATE_LIMITS = {name: "1/hour" for name, rate in settings.RATE_LIMITS.items() if "/" in rate}
    for limit in settings.RATE_LIMITS:
        spend(limit, 1)
        spend(limit, 2)
        with pytest.raises(TooMany, match=r"\. Try again in 60 minutes\.$") as refusal:
            spend(limit, 1)
        assert (refusal.value.status, refusal.value.retry_after) == (429, pytest.approx(3600, abs=10))


def test_the_wait_is_until_the_oldest_use_runs_out_and_a_refusal_does_not_lengthen_it(settings):
    settings.RATE_LIMITS, settings.REDIS_URL = {"chat": "2/15 seconds"}, ""
    with time_machine.travel(timezone.now().replace(microsecond=0), tick=False) as traveller:
        spend("chat", 1)
        traveller.shift(10)
        spend("chat", 1)
        with pytest.raises(TooMany, match="Try again in 5 seconds"):
            spend("chat", 1)
        traveller.shift(6)
        spend("chat", 1)
        with pytest.raises(TooMany, match="Try again in 9 seconds"):
            spend("chat", 1)


def test_a_limit_still_holds_while_redis_is_down(settings, dead_redis_url, caplog):
    settings.RATE_LIMITS, settings.REDIS_URL = {"chat": "1/hour"}, dead_redis_url
    spend("chat", 1)
    with pytest.raises(TooMany):
        spend("chat", 1)
    assert "Doing without Redis" in caplog.text
