import pytest
from django.db import connection

pytestmark = pytest.mark.django_db


def test_a_healthy_site_says_what_it_checked(client, settings):
    response = client.get("/healthz")
    assert response.status_code == 200
    assert response.json() == ({"database": True, "redis": True} if settings.REDIS_URL else {"database": True})


def test_a_site_whose_redis_is_down_is_not_healthy(client, settings, dead_redis_url):
    settings.REDIS_URL = dead_redis_url
    response = client.get("/healthz")
    assert (response.status_code, response.json()) == (503, {"database": True, "redis": False})


def test_a_site_that_has_not_been_migrated_is_not_healthy(client):
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE tables_table RENAME TO not_there")  # rolled back with the test
    response = client.get("/healthz")
    assert (response.status_code, response.json()["database"]) == (503, False)
