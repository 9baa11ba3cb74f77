"""The whole site in one process: daphne, with a real Celery worker and beat on threads beside it."""

from collections.abc import Callable
from threading import Thread

from celery.beat import Service
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server

from spadesite.asgi import application
from spadesite.celery import app


def run_site(host: str, port: int, ready: Callable[[int], None]) -> bool:
    """Serve until interrupted, calling `ready` with the port once it is open. False if it could not be opened."""

    def on_ready() -> None:
        _start_celery()
        ready(server.listening_addresses[0][1])

    server = Server(application, build_endpoint_description_strings(host=host, port=port), ready_callable=on_ready)
    server.run()
    return bool(server.listening_addresses)


def _start_celery() -> None:
    # No prefetch limit: on threads, acknowledgements wait for the broker's two-second poll, and so would the tasks.
    worker = app.WorkController(
        pool_cls="threads", concurrency=4, prefetch_multiplier=0, without_mingle=True, without_gossip=True
    )
    Thread(target=worker.start, name="celery-worker", daemon=True).start()
    Thread(target=Service(app).start, name="celery-beat", daemon=True).start()
