"""Many calls into a site's own code for the price of starting Django once."""

import json
import subprocess
import sys
from contextlib import contextmanager
from importlib import import_module

from django.db import connection


class Console:
    """`console.name(...)` calls the module's function of that name. Arguments and results travel as JSON."""

    def __init__(self, child):
        self.child = child

    def __getattr__(self, name):
        def call(*arguments):
            print(json.dumps([name, arguments]), file=self.child.stdin, flush=True)
            answer = self.child.stdout.readline()
            assert answer, f"{name}{arguments} failed: see the captured stderr."
            return json.loads(answer)

        return call


@contextmanager
def console(site, module):
    command = [site.script, "shell", "--no-imports", "-c", f"from {__name__} import serve; serve({module!r})"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=site.env, cwd=site.folder, text=True, **pipes) as child:
        try:
            yield Console(child)
        finally:
            child.kill()


def serve(module):
    for line in sys.stdin:
        name, arguments = json.loads(line)
        result = getattr(import_module(module), name)(*arguments)
        connection.close()  # the database may restart before the next call
        print(json.dumps(result), flush=True)
