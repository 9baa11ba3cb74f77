"""One HTTP request, straight to its address: by no proxy of the environment's, and following no redirect."""

import json
import ssl
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPMessage, HTTPSConnection
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from spadesite.doctor.findings import PATIENCE
from spadesite.ops.health import Checks

NO_ANSWER = (OSError, HTTPException)


class Answer(NamedTuple):
    status: int
    headers: HTTPMessage
    body: bytes
    certificate: Any

    @property
    def checks(self) -> Checks | None:
        """None unless this is what /healthz says."""
        with suppress(ValueError):
            if isinstance(checks := json.loads(self.body), dict) and "database" in checks:
                return checks
        return None


def ask(url: str, headers: dict[str, str] | None = None) -> Answer:
    parts = urlsplit(url)
    kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    with closing(kind(parts.netloc.rpartition("@")[2], timeout=PATIENCE)) as connection:
        connection.connect()
        certificate = connection.sock.getpeercert() if isinstance(connection.sock, ssl.SSLSocket) else None
        connection.request("GET", parts.path, headers=headers or {})
        with connection.getresponse() as response:
            return Answer(response.status, response.headers, response.read(4096), certificate)
