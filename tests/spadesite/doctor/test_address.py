"""Against a stand-in for the proxy and the site, with a real certificate. tests/stack asks a real site."""

import json
import ssl
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_address
from threading import Thread

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from spadesite.doctor.address import check_address, check_redirect
from spadesite.doctor.findings import Verdict, report

WELL = {"/healthz": (200, {"database": True}), "/": (200, ""), "/ws/notices": (101, "")}


def certificate(path, days_left, days_old):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=test")
    start, end = now - timedelta(days_old), now + timedelta(days_left, hours=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, start, end)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
    public = builder.sign(key, hashes.SHA256()).public_bytes(Encoding.PEM)
    path.write_bytes(public + key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    return path


class Answering(BaseHTTPRequestHandler):
    def do_GET(self):
        status, body = self.server.answers[self.path]
        self.send_response(status)
        if status == 301:
            self.send_header("Location", body or f"https://{self.headers['Host']}/")
        self.end_headers()
        if status == 200 or body:
            self.wfile.write(json.dumps(body).encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def proxy(tmp_path, monkeypatch, settings):
    """Starts one, and makes it the site's address."""

    def start(answers=(), days_left=60, days_old=30, tls=True):
        server = stack.enter_context(HTTPServer(("127.0.0.1", 0), Answering))
        server.answers = WELL | dict(answers)
        if tls:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(pem := certificate(tmp_path / "pem", days_left, days_old))
            server.socket = context.wrap_socket(server.socket, server_side=True)
            monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        Thread(target=server.serve_forever, args=[0.01]).start()
        stack.callback(server.shutdown)
        settings.SITE_URL = f"http{'s' * tls}://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("SPADES_SITE_URL", settings.SITE_URL)
        return settings.SITE_URL

    with ExitStack() as stack:
        yield start


def troubles():
    return report([it for it in check_address(None) if it.verdict in (Verdict.WARNING, Verdict.FAULT)])


def test_a_sound_site_has_its_certificate_pages_and_sockets_confirmed(proxy):
    url = proxy()
    assert [it.text for it in check_address(None) if it.verdict is Verdict.OK] == [
        "The certificate is valid for 60 more days.",
        f"The home page and /healthz answer at {url}.",
        "One gets through.",
    ]


@pytest.mark.parametrize(
    ("setup", "said", "found"),
    [
        ({"days_left": 5}, "valid for only 5 more days", "1 warning"),
        ({"days_left": 3, "days_old": 3}, "", "nothing wrong"),
        ({"days_left": -1}, "certificate has expired", "1 fault"),
        ({"tls": False}, "is plain HTTP", "1 warning"),
        ({"answers": {"/healthz": (502, "")}}, "answers 502, but not from the site", "1 fault"),
        ({"answers": {"/healthz": (200, "Welcome to nginx")}}, "but not from the site", "1 fault"),
        ({"answers": {"/healthz": (400, "")}}, "Add 127.0.0.1 to ALLOWED_HOSTS", "1 fault"),
        ({"answers": {"/healthz": (503, {"database": False, "disk": None})}}, "are down: database.", "1 fault"),
        ({"answers": {"/": (301, "")}}, "X-Forwarded-Proto", "1 fault"),
        ({"answers": {"/ws/notices": (404, "")}}, "Upgrade", "1 fault"),
    ],
)
def test_each_trouble_is_named(proxy, setup, said, found):
    proxy(**setup)
    told = troubles()
    assert said in told
    assert told.endswith(f"Found {found}.")


def test_a_certificate_that_nobody_vouches_for_is_a_fault(proxy, monkeypatch):
    proxy()
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "Its certificate is refused: self" in troubles()


def test_plain_http_must_lead_to_the_site_itself(proxy):
    url = "https://127.0.0.1:1"  # only compared
    answers = [(301, f"{url}/"), (301, "https://127.0.0.1:2/"), (200, "")]
    verdicts = [check_redirect(url, proxy({"/": answer}, tls=False)).verdict for answer in answers]
    assert verdicts == [Verdict.OK, Verdict.FAULT, Verdict.FAULT]


@pytest.mark.parametrize("shape", ["{}", "ftp://{}", "https://{}/spades", "https://me:sesame@{}", "https://{}x"])
def test_a_mistyped_address_is_not_asked_or_repeated(proxy, settings, shape):
    settings.SITE_URL = shape.format(proxy().removeprefix("https://"))
    assert "SPADES_SITE_URL is not a site's address" in troubles()
    assert "sesame" not in troubles()
