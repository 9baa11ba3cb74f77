"""The part of a Celery worker that talks to the broker, made to outlive a restart of Redis."""

from typing import Any

from celery.worker.consumer import Consumer


class SteadyConsumer(Consumer):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Workers have nothing to tell each other. Gossip raises when Redis goes, and mingling delays the work.
        kwargs.update(without_gossip=True, without_mingle=True)
        super().__init__(*args, **kwargs)

    def on_connection_error_after_connected(self, exc: Exception) -> None:
        """Celery would hand back the tasks that it holds over the connection that it has torn down, and die of it.

        The sweep asks again for any that a game needs.
        """
        connection: Any = self.connection
        for channel in connection.transport.channels:
            channel.do_restore = False
        super().on_connection_error_after_connected(exc)
