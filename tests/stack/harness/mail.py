"""A real mail server on loopback, and someone who fills in the forms that send to it."""

import asyncio
import re
from email import message_from_bytes, policy
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from aiosmtpd.controller import Controller

from tests.stack.harness.processes import free_port
from tests.stack.harness.waiting import PATIENCE

PASSWORD = "ace of spades"


class MailServer:
    """It refuses connections except inside `with`. It answers `answers[address]` for a recipient, if there is one."""

    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.received = []
        self.answers = {}
        self.asked_for = []
        self.is_silent = False
        self.kept_waiting = 0

    def __enter__(self):
        self._controller = Controller(self, "127.0.0.1", self.port, ready_timeout=PATIENCE)
        self._controller.start()
        return self

    def __exit__(self, *error):
        self.is_silent = False
        self._controller.stop()

    def to(self, address):
        return [message for message in self.received if message["To"] == address]

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        self.asked_for.append(address)
        self.kept_waiting += self.is_silent
        while self.is_silent:
            await asyncio.sleep(0.05)
        envelope.rcpt_tos.append(address)
        return self.answers.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


class Visitor:
    """Has cookies but no browser. Each form gives the status and the path of the page that it led to."""

    def __init__(self, site):
        self.site = site
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def sign_up(self, name):
        passwords = {"password1": PASSWORD, "password2": PASSWORD}
        return self.submit("/accounts/signup/", username=name, email=f"{name}@example.org", **passwords)

    def log_in(self, name, password=PASSWORD):
        return self.submit("/accounts/login/", login=name, password=password)

    def reset_password(self, name):
        return self.submit("/accounts/password/reset/", email=f"{name}@example.org")

    def submit(self, path, **fields):
        url = self.site.url + path
        try:
            with self._opener.open(url, timeout=PATIENCE) as form:
                token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form.read().decode())[1]
            body = urlencode({"csrfmiddlewaretoken": token, **fields}).encode()
            with self._opener.open(url, body, timeout=PATIENCE) as answer:
                return answer.status, answer.url.removeprefix(self.site.url)
        except HTTPError as answer:
            with answer:
                return answer.status, answer.url.removeprefix(self.site.url)
