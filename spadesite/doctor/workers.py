"""Redis, beat and the worker of each queue."""

from collections.abc import Iterator

from django.conf import settings
from redis import AuthenticationError, RedisError

from spadesite.doctor.commands import restart, settings_file
from spadesite.doctor.findings import ENCODE_IT, Finding, Verdict, quoted
from spadesite.doctor.serving import Serve
from spadesite.ops import health

# By its name in the health check: the queue, the service that takes it, and what happens without it.
_QUEUES = {
    "worker": ("celery", "worker", "bots and clocks stand still"),
    "reviewer": ("reviews", "reviewer", "no game is reviewed"),
    "jobs": ("jobs", "reviewer", "leaderboards, deadlines and clearing up wait"),
    "mailer": ("mail", "mailer", "no e-mail is sent"),
}


def check_workers(serve: Serve | None) -> Iterator[Finding]:
    if settings.REDIS_URL:
        yield from _through_redis()
    elif serve is None:
        remedy = "Run: spadesite serve"
        if settings.PRODUCTION:  # it has DATABASE_URL alone, and `serve` would take the port of its web process
            remedy = f"Set REDIS_URL in {settings_file()}, and restart the site. If it is one process:\n{remedy}"
        yield Finding(Verdict.FAULT, "site", "It is not running, and so neither are its workers.", remedy)
    elif serve.checks is None:
        remedy = f"If it is only starting, ask again in a moment. If not:\n{restart('web')}"
        yield Finding(Verdict.FAULT, "site", "`spadesite serve` is running, but does not answer.", remedy)
    else:
        yield Finding(Verdict.OK, "site", f"`spadesite serve` is running at {serve.address}, and needs no Redis.")
        yield from _beat_and_queues(serve.checks)


def _through_redis() -> Iterator[Finding]:
    correct = f"REDIS_URL in {settings_file()}"
    try:
        checks = health.messaging()
    except (AuthenticationError, ValueError) as error:
        remedy = f"Write {correct} as redis://host:6379/0, or redis://:password@host:6379/0\n{ENCODE_IT}"
        yield Finding(Verdict.FAULT, "redis", f"Its address or password is wrong: {quoted(error)}.", remedy)
    except RedisError as error:
        remedy = f"{restart('redis')}\nIf it is running, check {correct}."
        yield Finding(Verdict.FAULT, "redis", f"It cannot be used: {quoted(error)}.", remedy)
    else:
        yield Finding(Verdict.OK, "redis", "It answers.")
        yield from _beat_and_queues(checks)
        return
    yield Finding(Verdict.SKIPPED, "workers", "Beat and the workers cannot be heard without Redis.")


def _beat_and_queues(checks: health.Checks) -> Iterator[Finding]:
    if checks["beat"]:
        yield Finding(Verdict.OK, "beat", "It is sending the periodic tasks.")
    else:
        text = f"It has sent no task for {settings.DEAD_AFTER} seconds, so nothing happens on time."
        yield Finding(Verdict.FAULT, "beat", text, restart("beat"))
    for name, (queue, service, harm) in _QUEUES.items():
        if checks[name]:
            yield Finding(Verdict.OK, "workers", f"The `{queue}` queue is being worked.")
        elif checks[name] is None:
            yield Finding(
                Verdict.SKIPPED, "workers", f"The `{queue}` queue cannot be judged until the above is mended."
            )
        else:
            yield Finding(Verdict.FAULT, "workers", f"Nothing takes the `{queue}` queue, so {harm}.", restart(service))
