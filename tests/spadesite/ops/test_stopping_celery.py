"""The moments at which Celery, left to itself, does not stop when it is asked to. Each needs a process of its own."""

import os
import subprocess
import sys

from tests.migrated import CHECKOUT

STOP_AS_A_TASK_IS_HANDED_OVER = """
from celery.concurrency import get_implementation
from kombu.asynchronous import Hub
from spadesite.celery import app

pool, hub = get_implementation(app.conf.worker_pool)(1, threads=False, initargs=(app, "test")), Hub()
pool.start()
pool.register_with_event_loop(hub)
pool.apply_async(print, ["The task ran."], {"flush": True})
while pool.info["writes"]["total"] == 0:
    hub.run_once()
pool.flush()  # as the consumer does when it closes. The child's acceptance has yet to be read
pool.stop()
"""

SIGNAL_BEAT_IN_A_FINALIZER = """
import signal
from celery import signals
from spadesite.celery import app
from spadesite.ops import stopping

class Garbage:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)

stopping._TO_EXIT = 0.1
signals.after_task_publish.connect(lambda **kwargs: bool(Garbage()), weak=False)
app.start(["beat"])
"""


def output_of(program, folder):
    env = {"PATH": os.environ["PATH"], "PYTHONPATH": str(CHECKOUT), "SPADES_DATA_DIR": str(folder)}
    # Less than the 30 seconds after which a child gives up by itself.
    done = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True, text=True, timeout=28)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def test_a_worker_stops_though_it_has_only_just_handed_a_task_to_a_child(tmp_path):
    assert output_of(STOP_AS_A_TASK_IS_HANDED_OVER, tmp_path) == "The task ran.\n"


def test_beat_stops_though_the_signal_comes_where_python_ignores_exceptions(tmp_path):
    output = output_of(SIGNAL_BEAT_IN_A_FINALIZER, tmp_path)
    assert "Exception ignored in" in output
    assert "Stopping without waiting any longer" in output
