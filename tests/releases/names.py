"""Everything that a program could name in the checkout that this runs in, a line each."""

import ast
import inspect
from importlib import import_module
from pathlib import Path

from celery import current_app
from django.conf import settings
from django.core.management import get_commands, load_command_class
from django.urls import get_resolver

PACKAGES = ("games", "leagues", "spadesite")


def python_names():
    """Modules, with their public functions and classes, and the public members of those. Each with its arguments."""
    for path in sorted(path for package in PACKAGES for path in Path(package).rglob("*.py")):
        name = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
        if "migrations" in path.parts or name.startswith("spadesite.moved"):
            continue
        yield name
        for node in _public(ast.parse(path.read_text()).body):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                found = getattr(import_module(name), node.name)
                yield f"{name}:{node.name}({' '.join(arguments_of(found))})"
            if isinstance(node, ast.ClassDef):
                yield from (f"{name}:{node.name}.{_name_of(member)}" for member in _public(node.body))


def arguments_of(function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # a subclass of a built-in
        return []
    stars = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    return [stars.get(it.kind) or it.name + ("" if it.default is it.empty else "=") for it in parameters]


def site_names():
    """Routes, commands and their flags, environment variables, and tasks with their arguments."""
    from spadesite.routing import consumers

    yield from (f"route {route}" for route in _routes(get_resolver().url_patterns))
    yield from (f"socket {route}" for route in consumers)
    for command in sorted(name for name, app in get_commands().items() if app == "spadesite"):
        for action in load_command_class("spadesite", command).create_parser("", command)._actions:
            yield from (f"command {command} {flag}" for flag in action.option_strings or [action.dest])
    for node in ast.walk(ast.parse(Path("spadesite/settings.py").read_text())):
        if isinstance(node, ast.Call) and ast.unparse(node.func).startswith("env.") and node.args:
            yield from (f"variable {it.value}" for it in node.args[:1] if isinstance(it, ast.Constant))
    yield from (f"setting {name}" for name in dir(import_module("spadesite.settings")) if name.isupper())
    yield from (f"limit {name}" for name in settings.RATE_LIMITS)
    current_app.loader.import_default_modules()
    for name, task in sorted(current_app.tasks.items()):
        if name.startswith(PACKAGES):
            yield f"task {name}({' '.join(arguments_of(task.run))})"


def _routes(patterns, prefix=""):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from _routes(pattern.url_patterns, prefix + str(pattern.pattern))
        elif not prefix.startswith("admin/"):
            yield f"/{prefix}{pattern.pattern} {pattern.name}"


def _public(nodes):
    return [node for node in nodes if not _name_of(node).startswith("_") and _name_of(node) != "Meta"]


def _name_of(node):
    target = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", None)
    return getattr(target, "id", None) or getattr(node, "name", "_")
