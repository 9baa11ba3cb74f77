from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.stack.harness.browser import Visitors, chromium
from tests.stack.harness.sites import MODES, embedded_site, production_site


def pytest_configure(config):
    config.addinivalue_line("markers", "stack: runs the site as real processes, mostly with a browser")


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker("stack")


@pytest.fixture(scope="session")
def embedded(tmp_path_factory):
    """Shared by many tests, so never to be killed."""
    with embedded_site(tmp_path_factory.mktemp("embedded")) as site:
        yield site


@pytest.fixture(scope="session")
def production(tmp_path_factory):
    """Shared by many tests, so never to be killed."""
    with production_site(tmp_path_factory.mktemp("production")) as site:
        yield site


@pytest.fixture(params=MODES)
def site(request):
    """Each of the shared sites in turn."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def own_site(tmp_path_factory):
    """Starts a site for this test alone: `own_site("production", SPADES_PACE="1")`."""
    with ExitStack() as stack:
        yield lambda mode, **options: stack.enter_context(MODES[mode](tmp_path_factory.mktemp(mode), **options))


@pytest.fixture(scope="module")  # any wider, and Playwright's event loop would still be running in others' tests
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visitors(browser, own_site):  # depending on own_site closes the pages before their site stops
    visitors = Visitors(browser)
    yield visitors
    visitors.leave()
    assert visitors.errors == []
