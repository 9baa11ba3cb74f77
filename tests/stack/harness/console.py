"""Many calls into a site's own code for the price of starting Django once."""

import json
import subprocess
import sys
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from traceback import format_exc

from django.apps import apps
from django.db import connection


class Console:
    """`console.name(...)` calls the module's function of that name. Arguments and results travel as JSON."""

    def __init__(self, child, module=__name__):
        self.child = child
        self.module = module

    def within(self, module):
        return Console(self.child, module)

    def __getattr__(self, name):
        def call(*arguments):
            print(json.dumps([self.module, name, arguments]), file=self.child.stdin, flush=True)
            answer = self.child.stdout.readline()
            assert answer, f"The console has exited, before or during {name}{arguments}."
            result, failure = json.loads(answer)
            assert not failure, f"{name}{arguments} failed:\n{failure}"
            return result

        return call


@contextmanager
def console(site):
    command = [site.script, "shell", "--no-imports", "-c", f"from {__name__} import serve; serve()"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=site.env, cwd=site.folder, text=True, **pipes) as child:
        try:
            yield Console(child)
        finally:
            child.kill()


def serve():
    for line in sys.stdin:
        module, name, arguments = json.loads(line)
        try:
            with redirect_stdout(sys.stderr):  # mail is printed
                answer = json.dumps([getattr(import_module(module), name)(*arguments), None])
        except Exception:  # it fails the test that asked, and no other
            answer = json.dumps([None, format_exc()])
        connection.close()  # the database may restart before the next call
        print(answer, flush=True)


def execute(code):
    names = {model.__name__: model for model in reversed(apps.get_models())}  # as Django's shell has them
    exec(code, names)
    return names.get("result")
