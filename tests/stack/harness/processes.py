"""Child processes that log to a file and leave nothing running behind them."""

import os
import signal
import socket
import subprocess
from contextlib import suppress

from tests.stack.harness.waiting import PATIENCE, wait_until


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def run(command, **options):
    """What a command prints. It must succeed."""
    done = subprocess.run(command, capture_output=True, text=True, timeout=4 * PATIENCE, **options)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}{done.stderr}"
    return done.stdout


class Process:
    """`is_ready` says whether it has begun to serve. Its log runs on across restarts. `options` are `Popen`'s."""

    def __init__(self, name, command, folder, env=None, is_ready=lambda: True, stop_with=signal.SIGTERM, **options):
        self.name = name
        self.command = command
        self.options = {"cwd": folder, **options}
        self.stop_with = stop_with
        self.env = dict(os.environ if env is None else env)
        self.is_ready = is_ready
        self.log_path = folder / f"{name}.log"
        self.log_path.touch()
        self.child = None

    @property
    def log(self):
        return self.log_path.read_text(errors="replace")

    def start(self, **env):
        """Start it, with any changes to its environment, and wait until it serves."""
        self.spawn(**env)
        self.wait_until_ready()

    def spawn(self, **env):
        assert self.child is None, f"{self.name} is already running."
        self.env |= env
        with self.log_path.open("ab") as log:
            self.child = subprocess.Popen(
                self.command,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,  # a group of its own, so that a worker's children can be killed with it
                **self.options,
            )

    def wait_until_ready(self):
        def serves():
            assert self.child.poll() is None, f"{self.name} has exited:\n{self.log}"
            return self.is_ready()

        wait_until(serves, f"{self.name} to start (see {self.log_path})", 2 * PATIENCE)

    def kill(self):
        """`kill -9`."""
        if self.child:
            with suppress(ProcessLookupError):
                os.killpg(self.child.pid, signal.SIGKILL)
            self.child.wait()
            self.child = None

    def stop(self):
        """Ask it to stop, as a service manager would. It must do so. Returns its exit status."""
        if not self.child:
            return None
        self.child.send_signal(self.stop_with)
        try:
            return self.child.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            raise AssertionError(f"{self.name} did not stop in {PATIENCE} s:\n{self.log[-8000:]}") from None
        finally:
            self.kill()
