"""Chromium, and the people who use it."""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.needs import missing
from tests.stack.harness.waiting import PATIENCE

# Chromium's report, and then htmx's, which is the socket's bare error event.
_FAILED_RECONNECT = re.compile(r"WebSocket connection to '[^']*' failed|\[object Event\]$")
_LOST_REQUEST = re.compile(r"ERR_INTERNET_DISCONNECTED|^htmx:sendError")
# htmx reports a request that a newer one has replaced. One that failed has a further report, which counts.
_REPLACED_REQUEST = re.compile(r"htmx:(afterRequest|sendAbort)")
_THRIFT = [
    "--force-gpu-mem-available-mb=0",
    "--disable-features=RenderDocument,ProactivelySwapBrowsingInstance,SpareRendererForSitePerProcess",
    "--enable-features=NetworkServiceInProcess2",
    "--in-process-gpu",
    "--js-flags=--min-semi-space-size=32 --no-maglev --no-turbofan",  # no page lives long enough to repay optimizing
]
_REPORT_VIOLATIONS = """document.addEventListener("securitypolicyviolation", (event) =>
    console.error(`CSP violation: ${event.violatedDirective} ${event.blockedURI}`))"""


@contextmanager
def chromium(draws=True):
    """While this is open an event loop runs in the thread, where Django's ORM and `asyncio.run` refuse to work.

    Without `draws` it has no memory for pixels and starts fewer processes, which saves work but spoils screenshots.
    Pages are laid out, animated and hit-tested all the same.
    """
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        program = (
            os.environ.get("CHROMIUM")
            or shutil.which("chromium-headless-shell")  # the same engine, for little more than half the CPU
            or shutil.which("chromium")
            or shutil.which("chromium-browser")
            or playwright.chromium.executable_path
        )
        if not (path := shutil.which(Path(program).expanduser())):
            missing("Chromium", "install it, set CHROMIUM to its path, or run `playwright install chromium`.")
        switches = [] if draws else _THRIFT
        with playwright.chromium.launch(executable_path=path, args=switches) as browser:
            yield browser


class Visitors:
    """Opens pages, and collects what goes wrong in any of them."""

    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.errors = []
        self.outage_expected = False

    def arrive(self, site, **options):
        """The home page, in a browser with cookies of its own. `options` are those of Playwright's contexts."""
        context = self.browser.new_context(base_url=site.url, **options)
        self.contexts.append(context)
        context.set_default_timeout(1000 * PATIENCE)
        context.add_init_script(_REPORT_VIOLATIONS)
        context.on("console", self._note)
        context.on("weberror", lambda event: self.errors.append(str(event.error)))
        page = context.new_page()
        page.goto("/")
        return page

    @contextmanager
    def offline(self, page):
        """Chromium and htmx both report each request that is lost meanwhile."""
        before = len(self.errors)
        page.context.set_offline(True)
        yield
        page.context.set_offline(False)
        self.errors[before:] = [error for error in self.errors[before:] if not _LOST_REQUEST.search(error)]

    def leave(self):
        for context in self.contexts:
            context.close()

    def _note(self, message):
        if _REPLACED_REQUEST.match(message.text):
            return
        is_reconnecting = _FAILED_RECONNECT.match(message.text) or message.location["url"].endswith("/up")
        if message.type == "error" and not (self.outage_expected and is_reconnecting):
            self.errors.append(f"{message.text} ({message.location['url']})")


def submit(page, button, **fields):
    for name, value in fields.items():
        page.locator(f"main [name={name}]").fill(value)
    with page.expect_event("load"):
        page.locator("main").get_by_role("button", name=button).click()
