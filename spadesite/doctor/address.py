"""The site as a visitor meets it, at its own address and through whatever proxy is in front."""

import os
import secrets
import socket
import ssl
from base64 import b64encode
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.utils import timezone

from spadesite.doctor.asking import NO_ANSWER, Answer, ask
from spadesite.doctor.commands import restart, settings_file
from spadesite.doctor.findings import Finding, Verdict, counted, quoted
from spadesite.doctor.serving import Serve

_RENEW_BY = timedelta(days=14)
_PROXY = "With Caddy, write the Caddyfile of step 4 in docs/deploy.md, and run: systemctl restart caddy"
_RENEW = (
    "The proxy renews it, if the name points at this machine and ports 80 and 443 are open.\n"
    "To see why Caddy has not, run: journalctl --unit caddy --lines 50"
)


def check_address(serve: Serve | None) -> Iterator[Finding]:
    url = settings.SITE_URL
    if not (os.environ.get("SPADES_SITE_URL") or url.startswith("https://")):  # then it is only a guess
        if settings.PRODUCTION:
            remedy = f"Set ALLOWED_HOSTS to its public name, or set SPADES_SITE_URL, in {settings_file()}."
            yield Finding(Verdict.WARNING, "https", f"The site has no address, so e-mails link to {url}.", remedy)
        else:
            yield Finding(Verdict.SKIPPED, "https", "No SPADES_SITE_URL is set, as suits a site for one network.")
            if serve and serve.checks:
                yield _socket(serve.address)
        return
    if not _is_an_origin(url):
        remedy = f"Write it as https://spades.example.org, with no path, in {settings_file()}."
        yield Finding(Verdict.FAULT, "https", "SPADES_SITE_URL is not a site's address.", remedy)
        return
    try:
        answer = ask(f"{url}/healthz")
    except NO_ANSWER as error:
        yield _unreached(url, error)
        return
    if answer.certificate:
        yield _certificate(answer.certificate)
        yield check_redirect(url)
    else:
        remedy = "That suits only a private network. For a public site, see step 4 of docs/deploy.md."
        yield Finding(Verdict.WARNING, "https", f"{url} is plain HTTP, so passwords can be read on the way.", remedy)
    yield _pages(url, answer)
    if answer.checks:
        yield _socket(url)


def _is_an_origin(url: str) -> bool:
    try:
        parts = urlsplit(url)
        is_bare = url == f"{parts.scheme}://{parts.netloc}" and parts.username is None
        return is_bare and parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _unreached(url: str, error: Exception) -> Finding:
    match error:
        case ssl.SSLCertVerificationError():
            return Finding(
                Verdict.FAULT, "https", f"Its certificate is refused: {quoted(error.verify_message)}.", _RENEW
            )
        case socket.gaierror():
            remedy = "Point the name at this machine in its DNS, or correct it in ALLOWED_HOSTS or SPADES_SITE_URL."
        case _ if url.startswith("https://"):
            remedy = f"Start the proxy, and open its port in the firewall.\n{_PROXY}"
        case _:
            remedy = f"Check the address in SPADES_SITE_URL. If it is right:\n{restart('web')}"
    return Finding(Verdict.FAULT, "https", f"{url} cannot be reached: {quoted(error)}.", remedy)


def _certificate(certificate: Any) -> Finding:
    start, end = (
        datetime.fromtimestamp(ssl.cert_time_to_seconds(certificate[key]), UTC) for key in ("notBefore", "notAfter")
    )
    left = end - timezone.now()
    lasts = counted(left.days, "more day") if left.days else counted(left.seconds // 3600, "more hour")
    if left < min(_RENEW_BY, (end - start) / 6):  # some are made to last only days, and renewed with a third left
        return Finding(Verdict.WARNING, "https", f"The certificate is valid for only {lasts}.", _RENEW)
    return Finding(Verdict.OK, "https", f"The certificate is valid for {lasts}.")


def check_redirect(url: str, plain: str = "") -> Finding:
    """`plain` is where the same site answers without TLS."""
    if not plain and urlsplit(url).port not in (None, 443):
        return Finding(Verdict.SKIPPED, "https", "It has a port of its own, so there is no http:// address to try.")
    url = url.removesuffix(":443")
    plain = plain or url.replace("https", "http", 1)
    try:
        answer = ask(f"{plain}/")
    except NO_ANSWER as error:
        text = f"{plain} cannot be reached ({quoted(error)}), so a typed address may not find the site."
        return Finding(Verdict.WARNING, "https", text, f"Open port 80 in the firewall.\n{_PROXY}")
    if _redirects_to(url, answer):
        return Finding(Verdict.OK, "https", f"{plain} redirects to it.")
    return Finding(Verdict.FAULT, "https", f"{plain} answers {answer.status}, and does not redirect to {url}.", _PROXY)


def _redirects_to(url: str, answer: Answer) -> bool:
    return answer.status // 100 == 3 and answer.headers.get("Location", "").rstrip("/").lower() == url.lower()


def _pages(url: str, health: Answer) -> Finding:
    def fault(text: str, remedy: str) -> Finding:
        return Finding(Verdict.FAULT, "pages", text, remedy)

    if health.status == HTTPStatus.BAD_REQUEST:
        remedy = f"Add {urlsplit(url).hostname} to ALLOWED_HOSTS in {settings_file()}, and have the proxy pass on Host."
        return fault("The site refuses the host name that it is asked by.", f"{remedy}\n{restart('web')}")
    if health.checks is None:
        remedy = f"{restart('web')}\nIf it is running, point the proxy at its port. {_PROXY}"
        return fault(f"{url}/healthz answers {health.status}, but not from the site.", remedy)
    if down := [part for part, is_up in health.checks.items() if is_up is False]:
        remedy = f"Mend what is above. If all is well there, the web process has other settings:\n{restart('web')}"
        return fault(f"{url}/healthz is reached, and says that these are down: {', '.join(down)}.", remedy)
    try:
        home = ask(f"{url}/")  # /healthz is never redirected, so it cannot show a loop
    except NO_ANSWER as error:
        return fault(f"The home page does not answer: {quoted(error)}.", restart("web"))
    if _redirects_to(url, home):
        remedy = f"Have the proxy set X-Forwarded-Proto, and put its address in SPADES_PROXIES in {settings_file()}."
        return fault("Every page redirects to itself, as the site is not told that HTTPS was used.", remedy)
    if home.status != HTTPStatus.OK:
        return fault(f"The home page answers {home.status}.", f"Have the proxy pass on Host.\n{restart('web')}")
    return Finding(Verdict.OK, "pages", f"The home page and /healthz answer at {url}.")


def _socket(url: str) -> Finding:
    handshake = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Origin": url.removesuffix(":443" if url.startswith("https") else ":80"),
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": b64encode(secrets.token_bytes(16)).decode(),
    }
    try:
        status = ask(f"{url}/ws/notices", handshake).status
    except NO_ANSWER as error:
        why = quoted(error)
    else:
        if status == HTTPStatus.SWITCHING_PROTOCOLS:
            return Finding(Verdict.OK, "websockets", "One gets through.")
        why = f"the answer is {status}"
    remedy = f"Have the proxy pass on the Host, Upgrade and Connection headers, over HTTP/1.1.\n{_PROXY}"
    return Finding(Verdict.FAULT, "websockets", f"None gets through ({why}), so nobody can play.", remedy)
