import gc
import math
import os
import socket
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from random import Random
from types import SimpleNamespace
from unittest.mock import patch
from uuid import uuid4

import pytest
import time_machine
from django.core.cache import cache
from django.db import connection, connections, transaction
from django.template import RequestContext, Template
from django.test import TransactionTestCase
from django.utils import timezone

from games.live import limits
from games.sheets.web.consumer import SheetConsumer
from games.tables.web.consumers import LobbyConsumer, TableConsumer
from games.venue.models import Venue
from spadesite.celery import app
from tests.games.tables.sockets import Sockets
from tests.games.tables.timeline import Timeline
from tests.migrated import copy_sqlite_template, postgres_template


def pytest_collection_finish():
    gc.freeze()  # or each full collection would walk every test and module again


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_keepdb, django_db_modify_db_settings):
    """Django starts from a database that has nothing left to migrate."""
    test = connection.settings_dict["TEST"]
    if connection.vendor == "sqlite":
        copy_sqlite_template(test["NAME"])
        return True  # it lies in a temporary folder
    test["TEMPLATE"] = postgres_template(os.environ["DATABASE_URL"])
    return django_db_keepdb


@pytest.fixture(autouse=True, scope="session")
def _empty_the_database_quickly():
    """After a transactional test, Django truncates every table and writes every permission again, in half a second."""

    def delete_rows(_case):
        tables = set(connection.introspection.django_table_names()) - {"auth_permission", "django_content_type"}
        with transaction.atomic(), connection.cursor() as cursor:  # foreign keys are checked only at the commit
            statements = [f'DELETE FROM "{table}"' for table in tables]
            for statement in [";".join(statements)] if connection.vendor == "postgresql" else statements:
                cursor.execute(statement)

    with patch.object(TransactionTestCase, "_fixture_teardown", delete_rows):
        yield


@pytest.fixture(autouse=True, scope="session")
def _record_only_a_pages_own_context(django_test_environment):
    """For `response.context`, the test client would also copy that of every include, field and widget."""
    recording = Template._render

    def render(template, context):
        is_page = context.template is template and isinstance(context, RequestContext)
        return recording(template, context) if is_page else template.nodelist.render(context)

    with patch.object(Template, "_render", render):
        yield


@pytest.fixture(autouse=True)
def _forget_rate_limits_and_outages(monkeypatch):
    monkeypatch.setattr("games.live.outages._resting_until", -math.inf)
    cache.clear()
    limits.forget_all()


@pytest.fixture(autouse=True)
def _keep_the_default_venue_until_it_is_changed(monkeypatch):
    """Or whichever test counts queries would now and then meet its being read again."""
    monkeypatch.setattr("games.venue.current._kept", Venue())
    monkeypatch.setattr("games.venue.current._fresh_until", math.inf)


@pytest.fixture(autouse=True)
def _deal_the_same_cards_on_every_run(monkeypatch):
    chance = Random(0)
    monkeypatch.setattr("games.tables.models.secrets", SimpleNamespace(token_hex=lambda n: chance.randbytes(n).hex()))


@pytest.fixture
def sockets(transactional_db, settings, monkeypatch):
    """Opens the site's websockets, with no periodic checks: they could cover for a push that was never sent."""
    layers = deepcopy(settings.CHANNEL_LAYERS)
    if settings.REDIS_URL:
        layers["default"]["CONFIG"]["prefix"] = uuid4().hex  # two runs that share a Redis have the same player ids
    settings.CHANNEL_LAYERS = layers
    for consumer in (TableConsumer, LobbyConsumer, SheetConsumer):
        monkeypatch.setattr(consumer.periodic_check, "seconds", 3600)
    monkeypatch.setattr(TableConsumer.banner_check, "seconds", 3600)

    # Channels' communicator stops threads from closing their connections, and one left open keeps the database.
    with ThreadPoolExecutor(1) as thread:
        monkeypatch.setattr("games.live.database._threads", thread)
        with Sockets() as opened:
            yield opened
        thread.submit(connections.close_all).result()


@pytest.fixture
def queue(transactional_db, monkeypatch):
    """The tasks sent to the broker, as (name, arguments, eta). Nothing runs them unless the test does."""
    sent = deque()
    monkeypatch.setattr(app, "send_task", lambda name, args, eta=None, **options: sent.append((name, args, eta)))
    return sent


@pytest.fixture
def dead_redis_url():
    """A port that is ours, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"redis://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def timeline(db):
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield Timeline(traveller)
