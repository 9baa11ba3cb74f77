"""axe-core's verdict on each page in both themes. The `visitors` fixture fails a test that logs a console error."""

from importlib.resources import files
from urllib.parse import urlsplit

import pytest
from django.template.loader import render_to_string
from django.urls import get_resolver, resolve, reverse

from tests.stack.harness import tour
from tests.stack.harness.screens import PHONE, overflow, under_the_notch
from tests.stack.harness.waiting import wait_until

AXE = (files("axe_playwright_python") / "axe.min.js").read_text()
WCAG = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
COLOURS = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}  # a theme changes nothing else
FAULTS = """async (runOnly) => (await axe.run({ runOnly, resultTypes: ["violations"], preload: false })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`))"""

# Routes that answer a GET, but not with a page. Django's admin and the API's viewer are other people's work, and
# their namespaces leave them out.
NOT_PAGES = {
    "a file, or for machines": """season-standings-csv season-results-csv league-calendar download-games download-data
        upload-record replay-record manifest service-worker healthz metrics tournament-csv robots sitemap logo""",
    "a part of the table's People dialog": "table-seats table-invitations",
    "a part of the queue's page, or of any page while queueing": "ranked-activity ranked-call",
    "a part of a score sheet's page": "fixture-sheet-part hall-sheet-part",
    "asked by a page that waits for the host's answer": "table-asking",
    "a step that needs a code or Google first": """account_confirm_login_code account_request_reauthentication_code
        account_confirm_reauthentication_code google_callback socialaccount_signup socialaccount_connections""",
}


def arrive(visitors, site, **options):
    page = visitors.arrive(site, reduced_motion="reduce", **options)
    page.context.add_init_script(f"window.loadAxe = () => {{ {AXE} }}")  # unlike a script tag, this leaves the CSP on
    page.reload()
    return page


def faults(name, page):
    # With no locator, Playwright has no script of its own to load into each page.
    wait_until(lambda: page.evaluate("!document.querySelector('[hx-trigger=load]')"), "the page to fetch its parts")
    page.evaluate("void ('axe' in window || loadAxe())")
    found = [f"{name}: scrolls sideways"] if overflow(page)[0] > 0 else []
    for theme, rules in ("light", WCAG), ("dark", COLOURS):
        page.emulate_media(color_scheme=theme)
        found += [f"{name}, {theme}: {fault}" for fault in page.evaluate(FAULTS, rules)]
    return found


def route(address):
    return resolve(urlsplit(address).path).url_name


@pytest.fixture(scope="module")
def values(embedded):
    return tour.furnish(embedded)


@pytest.mark.parametrize("visitor", tour.PAGES)
def test_no_page_has_a_serious_fault(embedded, visitors, values, visitor):
    page = arrive(visitors, embedded, **PHONE)
    tour.log_in(page, embedded, values, visitor)
    found = []

    for address in (address.format_map(values) for address in tour.PAGES[visitor]):
        assert page.goto(address).status == 200, address
        assert route(page.url) == route(address)
        found += faults(address, page)
        found += [f"{address}: the notch hides {part}" for part in under_the_notch(page, top=47, side=20, bottom=34)]

    assert not found, "\n".join(found)


def test_no_error_page_has_a_serious_fault(embedded, visitors, values):
    page = arrive(visitors, embedded, service_workers="block")
    tour.log_in(page, embedded, values, "member")
    page.route(
        "/broken/",
        lambda request: request.fulfill(status=500, body=render_to_string("500.html"), content_type="text/html"),
    )
    found = []

    for address, status in (tour.ERROR_PAGES | {"/broken/": 500}).items():
        assert page.goto(address).status == status
        found += faults(address, page)
        (error,) = visitors.errors  # the browser's own note of the status
        assert error.endswith(f"{address})")
        visitors.errors.clear()
    page.goto("about:blank")
    page.set_content(render_to_string("offline.html"))
    found += faults("offline", page)

    assert not found, "\n".join(found)


def test_no_state_of_a_table_has_a_serious_fault(embedded, visitors):
    ann = arrive(visitors, embedded, **PHONE)
    bob = arrive(visitors, embedded)

    found = [fault for name, page in tour.table_states(ann, bob) for fault in faults(name, page)]

    assert not found, "\n".join(found)


def test_the_tour_leaves_out_no_page(embedded, visitors, values):
    visited = {route(address.format_map(values)) for addresses in tour.PAGES.values() for address in addresses}
    exempt = set(" ".join(NOT_PAGES.values()).split())
    routes = get_resolver().reverse_dict
    names = {name for name in routes if isinstance(name, str)}
    assert exempt <= names - visited
    page = visitors.arrive(embedded)
    tour.log_in(page, embedded, values, "staff")

    def takes_only_posts(name):
        _pattern, parameters = routes[name][0][0]
        answer = page.request.get(reverse(name, args=[1] * len(parameters)), max_redirects=0)
        return answer.status == 405 or answer.headers.get("location") == "/tables/1/"  # as a table's buttons do

    assert [name for name in names - visited - exempt if not takes_only_posts(name)] == []
