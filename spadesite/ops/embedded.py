"""The whole site in one process: daphne, with a real Celery worker and beat on threads beside it."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Thread
from typing import Any

from celery import current_app
from celery.beat import Service
from celery.concurrency.base import BasePool
from celery.concurrency.thread import TaskPool
from celery.worker import state
from channels.routing import get_default_application
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server


def run_site(host: str, port: int, ready: Callable[[int], None]) -> bool:
    """Serve until interrupted, calling `ready` with the port once it is open. False if it could not be opened."""
    with ExitStack() as running:

        def on_ready() -> None:
            running.enter_context(_celery())
            ready(server.listening_addresses[0][1])

        endpoints = build_endpoint_description_strings(host=host, port=port)
        server = Server(get_default_application(), endpoints, ready_callable=on_ready)
        server.run()
    return bool(server.listening_addresses)


class _ThreadsForEachQueue(BasePool):
    """As production has a worker for each, so that slow work never takes a bot's place."""

    signal_safe = False

    def on_start(self) -> None:
        self.pools = {queue: TaskPool(4 if queue == "celery" else 1) for queue in current_app.conf.task_queues}

    def on_stop(self) -> None:
        for pool in self.pools.values():
            pool.on_stop()

    def on_apply(self, target: Any, args: Any, *others: Any, **options: Any) -> Any:
        queue = current_app.amqp.router.route({}, args[0])["queue"]
        return self.pools[queue.name].on_apply(target, args, *others, **options)


@contextmanager
def _celery() -> Iterator[None]:
    # No prefetch limit: on threads, acknowledgements wait for the broker's two-second poll, and so would the tasks.
    worker = current_app.WorkController(
        pool_cls=_ThreadsForEachQueue, concurrency=1, prefetch_multiplier=0, without_mingle=True, without_gossip=True
    )
    working = Thread(target=worker.start, name="celery-worker", daemon=True)
    working.start()
    beat = Service(current_app, scheduler_cls=current_app.conf.beat_scheduler)
    Thread(target=beat.start, name="celery-beat", daemon=True).start()
    yield
    # As Celery's own signal handler does. A task that arrived while Python was exiting would raise.
    state.should_stop = 0  # type: ignore[assignment]
    working.join(timeout=10)
