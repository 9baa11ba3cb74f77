"""What the site insists on before it starts."""

import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from django.apps import apps

from spadesite.ops.checks import mistakes, refuse_if_unsafe

ROOT = Path(__file__).parents[3]
OURS = ("SPADES_", "DJANGO_", "DATABASE_", "REDIS_", "SECRET_KEY", "ALLOWED_HOSTS")
# Nothing connects to these.
SERVERS = {"DATABASE_URL": "postgres://spades@127.0.0.1:1/spades", "REDIS_URL": "redis://127.0.0.1:1"}
PRODUCTION = SERVERS | {"SECRET_KEY": "abcdefghij" * 6, "ALLOWED_HOSTS": "spades.example.org"}


@pytest.fixture
def environment(monkeypatch, tmp_path):
    def only(variables):
        for name in [name for name in os.environ if name.startswith(OURS)]:
            monkeypatch.delenv(name)
        for name, value in (variables | {"SPADES_DATA_DIR": str(tmp_path)}).items():
            monkeypatch.setenv(name, value)

    return only


def check_deploy():
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)


def read_settings():
    return runpy.run_path(str(ROOT / "spadesite/settings.py"))


def test_check_deploy_has_nothing_to_say_of_a_production_site(environment):
    environment(PRODUCTION)
    result = check_deploy()
    assert (result.returncode, result.stderr) == (0, "")
    assert "no issues (0 silenced)" in result.stdout


def test_check_deploy_fails_without_a_key_and_host_names(environment):
    environment(SERVERS)
    result = check_deploy()
    assert result.returncode == 1
    assert "Set SECRET_KEY" in result.stderr
    assert "Set ALLOWED_HOSTS" in result.stderr


@pytest.mark.parametrize(
    ("change", "advice"),
    [({"SECRET_KEY": ""}, "SECRET_KEY"), ({"ALLOWED_HOSTS": "*"}, "ALLOWED_HOSTS"), ({"REDIS_URL": ""}, "both")],
)
def test_production_refuses_to_start_unsafely(environment, monkeypatch, change, advice):
    environment(PRODUCTION | change)
    monkeypatch.setattr("spadesite.ops.checks.settings", type("Settings", (), read_settings()))
    with pytest.raises(SystemExit, match=f"Set {advice}"):
        refuse_if_unsafe()


def test_the_embedded_mode_has_no_debug_pages_a_key_of_its_own_and_trusts_no_proxy(environment):
    environment({})
    found = read_settings()
    assert (found["PRODUCTION"], found["DEBUG"], found["TRUSTED_PROXIES"]) == (False, False, [])
    assert len(found["SECRET_KEY"]) >= 50


def test_the_usual_limits_can_all_be_set(settings):
    assert list(mistakes()) == []


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("table", "5/hour", "There is no limit called 'table'. The limits are announcements, chat,"),
        ("logins", "5/hour", "There is no limit called 'logins'"),
        ("tables", "5", "tables must be one rate, such as"),
        ("tables", "5/fortnight", "tables must be one rate, such as"),
        ("tables", "5/hour;9/day", "tables must be one rate, such as"),
        ("tables", "0/hour", "tables must allow at least one"),
        ("sockets", "5/hour", "sockets must be a number above 0"),
    ],
)
def test_a_mistaken_limit_stops_the_site_and_says_why(settings, name, value, advice):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {name: value}
    with pytest.raises(SystemExit, match=f"SPADES_LIMITS: {advice}"):
        apps.get_app_config("spadesite").ready()


def test_a_mistaken_proxy_stops_the_site_and_says_why(settings):
    settings.TRUSTED_PROXIES = ["10.0.0.0/8", "caddy"]
    with pytest.raises(SystemExit, match="SPADES_PROXIES: 'caddy' is not an address"):
        apps.get_app_config("spadesite").ready()
