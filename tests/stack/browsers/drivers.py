"""The system's Firefox and WebKit, which Playwright cannot drive: it needs builds of its own.

Each has as much of a Playwright page as `harness.playing` uses, and a `click` that the browser takes for a person's.
"""

import json
import os
import re
import shutil
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

from websockets.sync.client import connect

from tests.needs import missing
from tests.stack.harness.processes import Process, free_port
from tests.stack.harness.waiting import PATIENCE, wait_until

_FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,  # so that it calls nobody
    "network.proxy.type": 0,
    "fission.autostart": False,  # fewer processes
    "dom.ipc.processPrelaunch.enabled": False,
    "media.cubeb.force_mock_context": True,  # a loudspeaker, on a machine that has none
    "media.autoplay.default": 1,  # as people have it: no sound before a touch
}


class Firefox:
    """By WebDriver BiDi, which Firefox speaks itself."""

    def __init__(self, socket):
        self.socket = socket
        self._ask("session.new", capabilities={})
        self.tab = {"context": self._ask("browsingContext.create", type="tab")["context"]}
        self._ask("browsingContext.setViewport", viewport={"width": 390, "height": 740}, **self.tab)

    def goto(self, url):
        self._ask("browsingContext.navigate", url=url, wait="complete", **self.tab)

    def evaluate(self, function, argument=None):
        answer = self._ask("script.evaluate", expression=_call(function, argument), target=self.tab, awaitPromise=True)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def click(self, selector):
        self._ask("input.performActions", actions=_click_at(self, selector), **self.tab)

    def _ask(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self.socket.recv(2 * PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]


class WebKit:
    """By classic WebDriver."""

    def __init__(self, port):
        self.port = port
        self.path = "/session"
        self.path += "/" + self._ask("", capabilities={})["sessionId"]

    def goto(self, url):
        self._ask("/url", url=url)

    def evaluate(self, function, argument=None):
        return json.loads(self._ask("/execute/sync", script=f"return {_call(function, argument)}", args=[]))

    def click(self, selector):
        self._ask("/actions", actions=_click_at(self, selector))

    def _ask(self, command, **body):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=2 * PATIENCE)) as connection:
            connection.request("POST" if body else "GET", self.path + command, json.dumps(body) if body else None)
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value


@contextmanager
def firefox(folder):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        missing("Firefox", "install firefox-esr.")
    preferences = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in _FIREFOX_PREFERENCES.items())
    (folder / "user.js").write_text("".join(preferences))
    command = [program, "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", "0"]
    with _running("firefox", command, folder) as process:
        address = wait_until(lambda: re.search(r"BiDi listening on (\S+)\n", process.log), "Firefox to start")[1]
        with connect(f"{address}/session", proxy=None, open_timeout=PATIENCE, max_size=None) as socket:
            yield Firefox(socket)


@contextmanager
def webkit(folder):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        missing("WebKit", "install webkit2gtk-driver and xvfb.")
    port = free_port()
    with _running("screen", ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24"], folder) as screen:
        display = wait_until(lambda: re.search(r"^(\d+)\n", screen.log, re.MULTILINE), "a screen")[1]
        env = {"DISPLAY": f":{display}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        with _running("webkit", ["WebKitWebDriver", f"--port={port}"], folder, **env):
            yield wait_until(lambda: _session_at(port), "WebKit to start")


def _session_at(port):
    with suppress(ConnectionRefusedError):
        return WebKit(port)


@contextmanager
def _running(name, command, folder, **env):
    process = Process(name, command, folder, {"PATH": os.environ["PATH"], "HOME": str(folder), **env})
    process.spawn()
    try:
        yield process
    finally:
        process.kill()


def _call(function, argument):
    return f"(async () => JSON.stringify((await ({function})({json.dumps(argument)})) ?? null))()"


def _click_at(page, selector):
    find = """(selector) => {
        const target = document.querySelector(selector);
        target.scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = target.getBoundingClientRect();
        return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
    }"""
    presses = [{"type": step, "button": 0} for step in ("pointerDown", "pointerUp")]
    move = {"type": "pointerMove", "duration": 0, **page.evaluate(find, selector)}
    return [{"type": "pointer", "id": "mouse", "actions": [move, *presses]}]
