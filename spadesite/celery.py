import os
from typing import Any

from celery import Celery, signals
from django.db import connection

from spadesite.ops import liveness, stopping
from spadesite.ops.checks import refuse_if_unsafe

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spadesite.settings")

app = Celery("spadesite")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()  # for threads too: the current app is per thread

signals.worker_init.connect(refuse_if_unsafe)
signals.beat_init.connect(refuse_if_unsafe)
signals.beat_init.connect(stopping.take_over_beats_signals)
signals.worker_shutting_down.connect(stopping.set_deadline)
signals.after_task_publish.connect(liveness.note_beat, sender=liveness.EVERY_SECOND)
signals.task_prerun.connect(liveness.note_worker)


@signals.setup_logging.connect
def keep_djangos_logging(**kwargs: Any) -> None:
    """Celery sets up logging of its own unless this signal has a listener."""


@signals.task_postrun.connect
def drop_failed_connection(**kwargs: Any) -> None:
    if connection.errors_occurred and not connection.in_atomic_block:
        connection.close()


@signals.celeryd_after_setup.connect
def take_the_later_queues(instance: Any, **kwargs: Any) -> None:
    """The workers of a site that was set up for release 0.1 name only `celery` and `reviews`."""
    queues = instance.app.amqp.queues
    if set(queues.consume_from) - {"celery"} == {"reviews"}:
        queues.select([*queues.consume_from, "jobs", "mail"])
