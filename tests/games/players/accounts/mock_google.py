"""Google's part in a login, on loopback. Like the real one, it checks the keys, the address to return to and PKCE."""

import json
import secrets
from base64 import urlsafe_b64encode
from hashlib import sha256
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from time import time
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt

KEYS = {"GOOGLE_CLIENT_ID": "mock-client", "GOOGLE_CLIENT_SECRET": "mock-secret"}
ACCESS_TOKEN = "mock-access-token"


def endpoints(url):
    """In place of every one of Google's that allauth knows."""
    return {f"{name}_URL": f"{url}/{name.lower()}" for name in ("AUTHORIZE", "ACCESS_TOKEN", "IDENTITY", "CERTS")}


class MockGoogle(ThreadingHTTPServer):
    """`claims` are what it says of whoever comes next."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.grants = {}
        self.be("gia@example.org")

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.1], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def be(self, address, **claims):
        profile = {"name": "Gia Secret", "given_name": "Gia Secret", "picture": f"{self.url}/Secret.png"}
        self.claims = {"sub": f"id-of-{address}", "email": address, "email_verified": True, **profile, **claims}

    def answers(self, url):
        """Where each of its buttons leads, for someone who was sent to `url`."""
        asked, code = dict(parse_qsl(urlsplit(url).query)), secrets.token_hex()
        self.grants[code] = asked, self.claims
        choices = {"Allow": {"code": code}, "Cancel": {"error": "access_denied"}, "Break": {"error": "server_error"}}
        back = f"{asked['redirect_uri']}?state={asked['state']}"
        return {name: f"{back}&{urlencode(answer)}" for name, answer in choices.items()}

    def redeem(self, form):
        asked, claims = self.grants.pop(form["code"])
        proof = urlsafe_b64encode(sha256(form["code_verifier"].encode()).digest()).decode().rstrip("=")
        given = [form["client_id"], form["client_secret"], form["redirect_uri"], proof]
        if given != [*KEYS.values(), asked["redirect_uri"], asked["code_challenge"]]:
            return 401, {"error": "invalid_client"}
        about = {"iss": "https://accounts.google.com", "aud": form["client_id"], "exp": time() + 60}
        return 200, {"access_token": ACCESS_TOKEN, "id_token": jwt.encode(about | claims, secrets.token_hex())}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        answers = self.server.answers(self.path) if self.path.startswith("/authorize") else {}
        self.answer(200, "text/html", " ".join(f'<a href="{escape(url)}">{name}</a>' for name, url in answers.items()))

    def do_POST(self):
        status, body = self.server.redeem(
            dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        )
        self.answer(status, "application/json", json.dumps(body))

    def answer(self, status, kind, text):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *message):
        pass
