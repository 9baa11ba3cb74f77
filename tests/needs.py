import os

import pytest


def missing(what, remedy):
    """Skip a test that lacks a browser or a server, except in CI, where nothing may go untested."""
    message = f"Needs {what}: {remedy}"
    if os.environ.get("CI") == "true":
        pytest.fail(message, pytrace=False)
    pytest.skip(message)
