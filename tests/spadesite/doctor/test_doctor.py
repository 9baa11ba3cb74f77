import logging
from datetime import timedelta
from threading import Event
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.checks.security.base import W009
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from post_office.models import STATUS, Email

from games.venue import maintenance
from spadesite.doctor import configuration, mail, storage
from spadesite.doctor.examining import run_together
from spadesite.doctor.findings import Finding, Verdict, quoted, report
from spadesite.doctor.serving import Serve
from spadesite.doctor.workers import check_workers
from tests.stack.harness.processes import free_port


def told(findings):
    return report(list(findings))


@pytest.fixture
def production(settings, tmp_path, monkeypatch):
    settings.PRODUCTION, settings.DATA_DIR = True, tmp_path / "data"
    monkeypatch.setenv("HOME", str(tmp_path))
    for module in ("spadesite.ops.backups", "spadesite.doctor.storage"):
        monkeypatch.setattr(f"{module}.connection", SimpleNamespace(vendor="postgresql"))


def test_a_check_that_hangs_or_breaks_is_a_fault_and_keeps_what_it_had_found():
    released = Event()

    def hangs():
        released.wait()
        yield from ()

    def breaks():
        yield Finding(Verdict.OK, "disk", "So far so good.")
        raise KeyError("oops")

    assert "FAULT    mail         No answer came" in told(run_together({"mail": hangs}, 0))
    released.set()
    assert [it.verdict for it in run_together({"disk": breaks})] == [Verdict.OK, Verdict.FAULT]


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("smtp://me:open%20sesame@host", "open sesame"),
        ("smtp://me:Sesame/open@host", "sesame"),
        ("smtp://host?password=sesame", "sesame"),
    ],
)
def test_no_password_is_repeated_from_an_error(monkeypatch, url, words):
    monkeypatch.setenv("EMAIL_URL", url)
    assert quoted(ValueError(f"Bad port '{words}'.\nMore")) == "Bad port '***'"


def test_an_unapplied_migration_is_a_fault(transactional_db):
    assert "fully migrated" in told(run_together({"database": storage.check_database}))
    recorder = MigrationRecorder(connection)
    recorder.record_unapplied("activity", "0001_initial")
    try:
        assert "It lacks 1 migration." in told(run_together({"database": storage.check_database}))
    finally:
        recorder.record_applied("activity", "0001_initial")


def test_a_dead_worker_is_named_with_the_unit_that_takes_its_queue(settings, monkeypatch):
    settings.PRODUCTION, settings.REDIS_URL = True, ""
    serve = Serve("", {"beat": True, "worker": True, "reviewer": True, "mailer": True, "jobs": False})
    [fault] = [it for it in check_workers(serve) if it.verdict is Verdict.FAULT]
    assert "`jobs` queue" in fault.text
    assert "systemctl restart spades@reviewer" in fault.remedy
    monkeypatch.setattr("spadesite.doctor.commands.in_docker", lambda: True)
    assert "docker compose logs reviewer" in told(check_workers(serve))


@pytest.mark.parametrize(("free", "verdict"), [(2**20, "FAULT"), (2**29, "WARNING"), (2**31, "ok")])
def test_a_filling_disk_is_a_warning_and_then_a_fault(monkeypatch, free, verdict):
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=free))
    assert [it.verdict for it in storage.check_disk()] == [verdict]


def test_a_dump_counts_once_it_is_noted_and_for_two_days(production, timeline):
    assert "FAULT    backup       None" in told(storage.check_backup())
    call_command("backup", "--done", "outside-the-container.dump")
    timeline.traveller.shift(timedelta(hours=30))
    assert "ok       backup       The last was made 1 day ago, to outside" in told(storage.check_backup())
    timeline.traveller.shift(timedelta(hours=30))
    assert "FAULT    backup" in told(storage.check_backup())


def test_the_dumps_of_the_released_cron_line_count_but_not_an_empty_one(production, tmp_path):
    (dump := tmp_path / "Mon.dump").touch()
    with pytest.raises(CommandError, match="was not written by"):
        call_command("backup", "--done", dump)
    assert "None is known of" in told(storage.check_backup())
    dump.write_bytes(b"PGDMP")
    assert "nothing wrong" in told(storage.check_backup())


@pytest.mark.filterwarnings("ignore:.*(login_data|Requiring AUTH)")
def test_the_mail_server_is_logged_in_to_and_sent_nothing(settings, caplog):
    def authenticate(server, session, envelope, mechanism, login):
        return AuthResult(success=login.password == b"sesame", handled=False)

    caplog.set_level(logging.INFO, "mail.log")
    settings.POST_OFFICE = {"BACKENDS": {"default": "django.core.mail.backends.smtp.EmailBackend"}}
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_HOST_USER = "127.0.0.1", free_port(), "me"
    settings.EMAIL_USE_TLS = settings.EMAIL_USE_SSL = False
    settings.DEFAULT_FROM_EMAIL = "Spades <spades@localhost>"
    server = Controller(object(), "127.0.0.1", settings.EMAIL_PORT, authenticator=authenticate, auth_require_tls=False)
    server.start()
    try:
        settings.EMAIL_HOST_PASSWORD = "sesame"
        assert [it.verdict for it in mail.check_mail_server()] == [Verdict.OK, Verdict.WARNING]
        settings.EMAIL_HOST_PASSWORD = "barley"
        assert "it refused the log-in (535)" in told(mail.check_mail_server())
        settings.EMAIL_USE_TLS = True
        assert "smtp+ssl:// for port 465" in told(mail.check_mail_server())
    finally:
        server.stop()
    assert "AUTH" in caplog.text
    assert "MAIL FROM" not in caplog.text.upper()


def test_mail_that_has_waited_long_is_a_warning(transactional_db, timeline):
    Email.objects.bulk_create([Email(status=STATUS.queued)])
    assert run_together({"outbox": mail.check_outbox}) == []
    timeline.traveller.shift(timedelta(minutes=16))
    assert "has held 1 e-mail" in told(run_together({"outbox": mail.check_outbox}))


def test_maintenance_that_was_left_on_is_a_warning(db):
    assert not list(storage.check_maintenance())
    maintenance.switch(True)
    assert "maintenance off" in told(storage.check_maintenance())


def test_production_is_told_what_a_new_key_costs_and_that_it_lacks_redis(production, settings, monkeypatch):
    settings.REDIS_URL = ""
    monkeypatch.setattr(configuration.checks, "run_checks", lambda **options: [W009])
    assert "logs everyone out" in told(configuration.check_settings())
    assert "Set REDIS_URL" in told(check_workers(None))
