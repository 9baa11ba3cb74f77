"""What the site tells whoever runs it: the health check, the metrics, the logs, and the page for an outage."""

import json
import logging
import threading
from logging.config import DictConfigurator
from types import SimpleNamespace
from unittest.mock import Mock

import psycopg
import pytest
import redis
from django.db import OperationalError, connection, transaction
from django.db.backends.signals import connection_created
from prometheus_client.parser import text_string_to_metric_families

from games.tables.timing import uptime
from spadesite.ops import liveness
from spadesite.ops.health import _has_room
from spadesite.ops.logs import BriefOutages
from tests.games.tables.builders import client_for, guests, member, table_of

pytestmark = pytest.mark.django_db(transaction=True)  # the health check asks from threads of its own


def beat_and_work():
    liveness.note_beat()
    liveness.note_worker(SimpleNamespace(name=liveness.EVERY_SECOND))
    liveness.note_worker(SimpleNamespace(name=liveness.REVIEW))
    liveness.note_worker(SimpleNamespace(name=liveness.MAIL))
    liveness.note_worker(SimpleNamespace(name=liveness.JOB))


def health(client):
    response = client.get("/healthz")
    assert response.status_code == (200 if all(response.json().values()) else 503)
    return response.json()


def test_a_healthy_site_says_what_it_checked(client, settings):
    beat_and_work()
    parts = [
        "database",
        "disk",
        "beat",
        "worker",
        "reviewer",
        "mailer",
        "jobs",
        *(["redis"] if settings.REDIS_URL else []),
    ]
    assert health(client) == dict.fromkeys(parts, True)


def test_a_dead_worker_and_a_dead_beat_are_noticed(client, timeline, settings):
    beat_and_work()
    timeline.traveller.shift(settings.DEAD_AFTER + 1)
    assert health(client).items() >= {"beat": False, "worker": None}.items()
    liveness.note_beat()
    assert health(client).items() >= {"beat": True, "worker": False}.items()


def test_a_dead_reviewer_or_mailer_is_noticed(client, timeline, settings):
    beat_and_work()
    timeline.traveller.shift(4 * settings.DEAD_AFTER + 1)
    liveness.note_beat()
    liveness.note_worker(SimpleNamespace(name=liveness.EVERY_SECOND))
    assert health(client).items() >= {"worker": True, "reviewer": False, "mailer": False, "jobs": False}.items()


def test_a_site_whose_redis_is_down_is_not_healthy(client, settings, dead_redis_url):
    beat_and_work()
    settings.REDIS_URL = dead_redis_url
    assert health(client).items() >= {"database": True, "redis": False, "beat": None}.items()


def test_a_site_that_has_not_been_migrated_is_not_healthy(client):
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE tables_uptime RENAME TO not_there")
        try:
            assert health(client)["database"] is False
        finally:
            cursor.execute("ALTER TABLE not_there RENAME TO tables_uptime")


def test_a_database_that_hangs_is_named_and_the_worker_that_waits_for_it_is_not(client):
    liveness.note_beat()
    uptime.beat()
    with transaction.atomic():
        uptime.beat()  # its lock is held for as long as the answer takes
        assert health(client).items() >= {"database": False, "disk": None, "worker": None}.items()
    for thread in threading.enumerate():
        if thread.name.startswith("health"):
            thread.join()


def test_a_full_disk_is_named(client, monkeypatch):
    def no_room(execute, sql, *others):
        if sql.startswith("CREATE"):
            raise OperationalError from psycopg.errors.DiskFull()
        return execute(sql, *others)

    def fill_up(connection, **kwargs):
        connection.execute_wrappers.append(no_room)

    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=4096))
    monkeypatch.setattr("spadesite.ops.health._has_room", _has_room.__wrapped__)
    connection_created.connect(fill_up)
    try:
        assert health(client)["disk"] is False
    finally:
        connection_created.disconnect(fill_up)


def test_without_a_token_only_the_machine_itself_sees_the_metrics(client):
    assert client.get("/metrics").status_code == client.get("/metrics", REMOTE_ADDR="::1").status_code == 200
    for address in ("192.0.2.1", ""):
        assert client.get("/metrics", REMOTE_ADDR=address).status_code == 403
    for header in ("X-Forwarded-For", "X-Real-IP", "Forwarded"):  # a proxy on the same machine
        assert client.get("/metrics", headers={header: "127.0.0.1"}).status_code == 403


def test_with_a_token_only_its_bearer_sees_the_metrics(client, settings):
    settings.METRICS_TOKEN = "sesame"
    for sent, status in {"Bearer sesame": 200, "": 403, "Bearer ": 403, "Bearer sésame": 403}.items():
        assert client.get("/metrics", headers={"Authorization": sent}).status_code == status


def test_the_metrics_count_games_sockets_and_moves(sockets, queue, client):
    def scrape():
        families = text_string_to_metric_families(client.get("/metrics").text)
        return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}

    players = guests()
    page, before = sockets.at(table_of(*players), players[0]), scrape()
    page.click("look")
    page.send({})
    page.notice()  # so the look has been answered
    after = scrape()
    assert after["spades_move_seconds_count",] == before["spades_move_seconds_count",] + 1
    assert after["spades_sockets", "TableConsumer"] == after["spades_tables_playing",] == 1
    assert (after["spades_up", "database"], after["spades_up", "beat"], after["spades_bot_lag_seconds",]) == (1, 0, 0)


def log_record(message, *arguments, error=None, name="games", at=1000):
    record = logging.LogRecord(name, logging.ERROR, "", 0, message, arguments, error and (type(error), error, None))
    record.created = at
    return record


def test_a_log_entry_is_one_line_of_json_whatever_it_holds(settings):
    record = log_record("Hello, %s", 'two\n"lines" \ud800', error=ValueError("Oops"))
    record.data = {"args": "a mail's text"}  # as Celery adds it
    line = DictConfigurator({}).configure_formatter(dict(settings.LOGGING["formatters"]["json"])).format(record)
    assert line.isascii()
    assert "\n" not in line
    expected = {"time": "1970-01-01T00:16:40+00:00", "level": "ERROR", "logger": "games"}
    expected |= {"message": 'Hello, two\n"lines" \ud800', "traceback": "ValueError: Oops"}
    assert json.loads(line) == expected | {"process": record.process}


def test_a_process_tells_of_each_servers_outage_in_one_line_every_half_minute():
    brief, down = BriefOutages(), OperationalError("connection\n  refused")
    assert brief.filter(first := log_record("A task failed", error=down))
    assert (first.getMessage(), first.exc_info) == ("A server is out of reach: connection refused", None)
    assert not brief.filter(log_record("Again: %s", down, at=1029))
    assert not brief.filter(log_record("Elsewhere", error=down, name="celery", at=1029))
    assert brief.filter(log_record("Another server", error=redis.ConnectionError(), at=1029))
    assert brief.filter(bug := log_record("A bug", error=ValueError(), at=1029))
    assert bug.exc_info
    assert brief.filter(log_record("Still: %s", down, at=1031))


@pytest.mark.parametrize("url", ["/", "/settings/data/", "/accounts/login/", "/api/v1/leagues"])
def test_while_the_database_is_down_a_visitor_is_asked_to_come_back(url, caplog):
    def refuse(*query):
        raise OperationalError("connection refused")

    client = client_for(member())
    with connection.execute_wrapper(refuse):
        response = client.get(url)
    assert (response.status_code, response["Retry-After"]) == (503, "5")
    assert "cannot reach its database" in (response.json()["detail"] if "api" in url else response.text)
    assert not any(record.exc_info for record in caplog.records)


@pytest.mark.parametrize(
    ("error", "blamed"),
    [(redis.ConnectionError(), "Redis"), (psycopg.errors.DiskFull(), "disk is full"), (OperationalError(), "database")],
)
def test_an_outage_is_blamed_on_the_right_part_even_outside_a_view(client, monkeypatch, error, blamed):
    monkeypatch.setattr(
        "django.contrib.sessions.middleware.SessionMiddleware.process_response", Mock(side_effect=error)
    )
    client.raise_request_exception = False
    response = client.get("/")
    assert response.status_code == 503
    assert [cause for cause in ("Redis", "disk is full", "database") if cause in response.text] == [blamed]
