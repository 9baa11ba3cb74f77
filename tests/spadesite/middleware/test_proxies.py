import pytest
from asgiref.sync import async_to_sync
from channels.testing import HttpCommunicator
from django.core.asgi import get_asgi_application

from games.live.limits import network_of
from spadesite.middleware.proxies import BehindProxy
from spadesite.routing import sockets as socket_routes

PROXY, VISITOR, FORGED = "10.0.0.5", "192.0.2.7", "198.51.100.9"
HOST = "spades.example.org"


@pytest.fixture(autouse=True)
def _behind_a_proxy(settings):
    settings.TRUSTED_PROXIES, settings.ALLOWED_HOSTS = ["10.0.0.0/24", " ::1"], [HOST]


def as_seen(peer, *forwarded_for, proto="https"):
    async def inner(scope, receive, send):
        return scope["client"] and scope["client"][0], scope["scheme"]

    headers = [(b"x-forwarded-for", value.encode("latin-1")) for value in forwarded_for]
    scope = {"type": "http", "scheme": "http", "client": peer and (peer, 4000)}
    return async_to_sync(BehindProxy(inner))(
        scope | {"headers": [*headers, (b"x-forwarded-proto", proto.encode())]}, 0, 0
    )


def test_the_headers_of_anyone_but_the_proxy_count_for_nothing(settings):
    assert as_seen(VISITOR, FORGED) == as_seen(VISITOR, PROXY) == (VISITOR, "http")
    settings.TRUSTED_PROXIES = []
    assert as_seen("127.0.0.1", FORGED) == ("127.0.0.1", "http")


@pytest.mark.parametrize("proxy", [PROXY, f"::ffff:{PROXY}", "::1", None])
def test_only_the_entry_that_the_proxy_wrote_is_believed(proxy):
    for forwarded_for in ([VISITOR], [f"{FORGED}, {VISITOR}"], [FORGED, VISITOR]):
        assert as_seen(proxy, *forwarded_for) == (VISITOR, "https")
    assert as_seen(proxy, VISITOR, proto="https, http") == (VISITOR, "http")


@pytest.mark.parametrize("last", ["", "unknown", "\xff", "1.2.3"])
def test_a_last_entry_that_is_no_address_does_not_let_an_earlier_one_through(last):
    assert as_seen(PROXY, f"{FORGED},{last}")[0] == PROXY


def test_an_ipv6_subscriber_counts_as_one_however_many_addresses_they_use():
    assert network_of("2001:db8::1") == network_of("2001:DB8::ffff:1:2:3") != network_of("2001:db8:0:1::1")
    assert network_of(f"::ffff:{VISITOR}") == network_of(VISITOR) != network_of(f"::ffff:{FORGED}")
    assert network_of(None) == network_of("nonsense")


@pytest.fixture
def through(settings, transactional_db):
    """A request to the real handler, as it arrives from `peer`."""
    settings.SECURE_SSL_REDIRECT = settings.CSRF_COOKIE_SECURE = True
    application, secret = BehindProxy(get_asgi_application()), "s" * 32

    @async_to_sync
    async def request(peer, method, path, origin=f"https://{HOST}", forwarded_for=VISITOR):
        headers = {"host": HOST, "origin": origin, "x-forwarded-for": forwarded_for, "x-forwarded-proto": "https"}
        headers |= {"cookie": f"csrftoken={secret}", "x-csrftoken": secret}
        talk = HttpCommunicator(
            application, method, path, headers=[(k.encode(), v.encode()) for k, v in headers.items()]
        )
        talk.scope["client"] = (peer, 4000)
        response = await talk.get_response(10)
        await talk.wait(10)
        return response["status"], dict(response["headers"]).get(b"Location", b"").decode()

    return request


def test_forms_and_redirects_work_over_the_proxys_https(through):
    assert through(PROXY, "GET", "/how-to-play/") == (200, "")
    assert through(VISITOR, "GET", "/how-to-play/") == (301, f"https://{HOST}/how-to-play/")
    assert through(PROXY, "POST", "/accounts/logout/") == (302, "/")
    assert through(PROXY, "POST", "/accounts/logout/", origin=f"http://{HOST}")[0] == 403


def test_a_forged_address_does_not_dodge_a_limit(through, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"logins-address": "1/hour"}
    tries = [VISITOR, f"{FORGED}, {VISITOR}", FORGED]
    assert [through(PROXY, "POST", "/accounts/login/", forwarded_for=each)[0] for each in tries] == [200, 429, 200]


def test_a_secure_socket_opens_only_for_the_sites_secure_pages(sockets, monkeypatch):
    async def from_the_proxy(scope, receive, send):
        forwarded = {"client": (PROXY, 4000), "headers": [*scope["headers"], (b"x-forwarded-proto", b"https")]}
        return await BehindProxy(socket_routes)(scope | forwarded, receive, send)

    monkeypatch.setattr("tests.games.tables.sockets.application", from_the_proxy)
    origins = [f"https://{HOST}", None, f"http://{HOST}", "https://other.example"]
    assert [origin for origin in origins if sockets.open("/ws/lobby", origin=origin, host=HOST)] == origins[:2]
