"""What is shared lasts for this package only. Playwright's event loop must have stopped before others' tests run."""

import json
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.games.players.accounts.mock_google import KEYS, MockGoogle, endpoints
from tests.stack.harness.browser import Visitors, chromium
from tests.stack.harness.console import console
from tests.stack.harness.mail import MailServer
from tests.stack.harness.processes import free_port
from tests.stack.harness.servers import postgres_server
from tests.stack.harness.sites import MODES, QUICK_HASHES, embedded_site, production_site, running

HERE = Path(__file__).parent


def pytest_configure(config):
    config.addinivalue_line("markers", "stack: runs the site as real processes, mostly with a browser")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """These go first, being the longest. Under `--dist loadgroup` a folder's tests stay with one process and its site.

    Those that use the production site join `ops`, and go last: it is not free even while it is idle.
    """
    ours = {item for item in items if item.path.is_relative_to(HERE)}
    for item in ours:  # before -m chooses
        item.add_marker("stack")
        item.add_marker(pytest.mark.xdist_group("ops" if _uses_production(item) else item.path.parent.name))
    yield
    items.sort(key=lambda item: (0, _uses_production(item)) if item in ours else (1, 0))


def _uses_production(item):
    """0 if it does not, 1 if it does as one of the modes, and 2 if by name, as the tests that kill its parts do."""
    if "production" in item.fixturenames:
        return 2
    return int(hasattr(item, "callspec") and item.callspec.params.get("site") == "production")


@pytest.fixture(scope="package")
def google():
    with MockGoogle() as google:
        yield google


@pytest.fixture(scope="package")
def embedded(tmp_path_factory, google):
    """Shared by many tests, so never to be killed."""
    folder = tmp_path_factory.mktemp("embedded")
    env = {**KEYS, "MOCK_GOOGLE": json.dumps(endpoints(google.url))}
    with embedded_site(folder, DJANGO_SETTINGS_MODULE=QUICK_HASHES, **env) as site, console(site) as site.console:
        yield site


@pytest.fixture(scope="package")
def _production(tmp_path_factory):
    folder, mail = tmp_path_factory.mktemp("production"), MailServer()
    env = {"SPADES_DEAD_AFTER": "3", "EMAIL_URL": mail.url, "DJANGO_SETTINGS_MODULE": QUICK_HASHES}
    with (
        postgres_server(folder, free_port()) as postgres,
        running(postgres),
        production_site(folder, postgres.url, **env) as site,
        console(site) as site.console,
    ):
        site.postgres, site.mail = postgres, mail
        yield site


@pytest.fixture
def production(_production):
    """Shared by many tests. They may kill any part of it, for the next finds it whole again."""
    site = _production
    for process in (site.postgres, site.redis, site.web, site.worker, site.beat):
        if not process.child or process.child.poll() is not None:
            process.kill()
            process.spawn()
    site.web.wait_until_ready()
    return site


@pytest.fixture(params=MODES)
def site(request):
    """Each of the shared sites in turn."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def own_site(tmp_path_factory):
    """Starts a site for this test alone: `own_site("production", SPADES_PACE="1")`."""
    with ExitStack() as stack:
        yield lambda mode, **options: stack.enter_context(MODES[mode](tmp_path_factory.mktemp(mode), **options))


@pytest.fixture(scope="package")
def browser():
    with chromium(draws=False) as browser:
        yield browser


@pytest.fixture
def visitors(browser, own_site):  # depending on own_site closes the pages before their site stops
    visitors = Visitors(browser)
    yield visitors
    visitors.leave()
    assert visitors.errors == []
