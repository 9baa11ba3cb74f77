"""Runs every check at once. One that hangs or breaks is itself a finding, and the others are still told."""

from collections.abc import Callable, Iterator
from functools import partial
from threading import Thread
from time import monotonic

from django.conf import settings
from django.db import connections

from spadesite.doctor import address, configuration, mail, storage, workers
from spadesite.doctor.commands import restart
from spadesite.doctor.findings import Finding, Verdict, quoted
from spadesite.doctor.serving import running_serve

DEADLINE = 8.0  # seconds

Check = Callable[[], Iterator[Finding]]


def examine() -> list[Finding]:
    if serve := running_serve():
        settings.PRODUCTION = False  # as `serve` itself has it
    found: list[Finding] = []
    _run("settings", configuration.check_settings, found)  # alone, as it imports most of the site
    return found + run_together(
        {
            "database": storage.check_database,
            "workers": partial(workers.check_workers, serve),
            "mail": mail.check_mail_server,
            "outbox": mail.check_outbox,
            "https": partial(address.check_address, serve),
            "disk": storage.check_disk,
            "backup": storage.check_backup,
        }
    )


def run_together(checks: dict[str, Check], seconds: float = DEADLINE) -> list[Finding]:
    found: dict[str, list[Finding]] = {part: [] for part in checks}
    # Not an executor, for whose threads Python would wait before it exits.
    threads = {part: Thread(target=_run, args=[part, checks[part], found[part]], daemon=True) for part in checks}
    for thread in threads.values():
        thread.start()
    until, findings = monotonic() + seconds, []
    for part, thread in threads.items():
        thread.join(max(0, until - monotonic()))
        hangs = thread.is_alive()
        findings += found[part]
        if hangs:
            findings.append(Finding(Verdict.FAULT, part, f"No answer came in {seconds:g} seconds.", _if_it_hangs(part)))
    return findings


def _if_it_hangs(part: str) -> str:
    if part in ("database", "outbox"):
        return f"The database is locked or stuck.\n{restart('postgres' if settings.DATABASE_URL else 'web')}"
    return "Check that its server is running, and that this machine can look up its name and reach it."


def _run(part: str, check: Check, found: list[Finding]) -> None:
    try:
        for finding in check():
            found.append(finding)
    except Exception as error:
        text = f"It could not be checked: {type(error).__name__}: {quoted(error)}."
        found.append(Finding(Verdict.FAULT, part, text, "Compare its settings with docs/configuration.md."))
    finally:
        connections.close_all()
