import pytest

from tests.games.tables.builders import client_for, member


@pytest.fixture
def admin(db):
    return client_for(member("Root", is_staff=True, is_superuser=True))
