import re

import pytest

from tests.games.tables.builders import act, client_for, guest, table_of

pytestmark = pytest.mark.django_db


def test_a_socket_opens_only_for_the_sites_own_pages(sockets):
    table = table_of(host := guest())
    client = client_for(host)
    foreign = ["http://other.example", "http://localhost:8001", "http://localhost", "null", "http://[", "localhost"]
    for path in ("/ws/lobby", f"/ws/tables/{table.id}"):
        assert sockets.open(path, client, origin="http://localhost:8000")
        assert sockets.open(path, client, origin=None), "A program sends no origin"
        assert [origin for origin in foreign if sockets.open(path, client, origin=origin)] == []
        assert not sockets.open(path, client, origin="http://other.example", host="other.example")


def test_a_socket_to_nowhere_is_refused(sockets):
    for path in ("/", "/ws/nowhere", "/ws/tables/nowhere", "/ws/tables/" + "x" * 500):
        assert not sockets.open(path)


def test_every_page_has_a_content_security_policy_and_needs_nothing_that_it_forbids():
    table = act(table_of(host := guest(), "easy", "easy", "easy"), "look")
    client = client_for(host)
    pages = ["/", "/how-to-play/", "/tables/new/", f"/tables/{table.id}/", "/settings/", "/nowhere"]
    for url in pages + [f"/accounts/{page}/" for page in ("login", "signup", "password/reset")]:
        response = client.get(url)
        policy = response["Content-Security-Policy"]
        assert response.status_code == (404 if url == "/nowhere" else 200)
        assert {"default-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
        assert "unsafe" not in policy
        forbidden = r'<style|<script(?![^>]* src=)|\s(?:style|on[a-z]+)="|\ssrc="(?!/[^/])'
        assert not re.findall(forbidden, response.text), url
