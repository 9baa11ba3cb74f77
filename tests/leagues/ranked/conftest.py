import pytest

from leagues.ranked.models import RuleSet


@pytest.fixture
def short(db):
    """A rule set of the tests' own: a transactional test flushes those that the migration adds."""
    return RuleSet.objects.create(name="Short", rules={"max_hands": 1})
