"""Whatever goes wrong under /api/, and wherever, a program can read the answer."""

from unittest.mock import Mock

import pytest

from tests.games.tables.api.callers import Caller
from tests.games.tables.builders import guest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("method", "path", "options", "status", "cause"),
    [
        ("POST", "/api/v1/guests", {"data": b" " * 3_000_000}, 400, "too large: the limit is 2.5"),
        ("POST", "/api/v1/tables", {"data": b" " * 3_000_000}, 400, "too large"),
        ("POST", "/api/v1/guests/", {"data": b"{}"}, 404, "ends with a slash"),
        ("GET", "/api/v1/leagues/", {}, 404, "ends with a slash"),
        ("GET", "/api/v1/", {}, 404, "no such address"),
        ("GET", "/api/v2/leagues", {}, 404, "no such address"),
        ("DELETE", "/api/v1/guests", {}, 405, "takes only: POST"),
        ("GET", "/api/v1/leagues", {"headers": {"Host": "elsewhere.example"}}, 400, "host name"),
        ("POST", "/api/v1/guests", {"data": b"\xff{"}, 400, ""),
    ],
)
def test_an_error_is_json_and_names_its_cause(method, path, options, status, cause):
    response = Caller(guest()).client.generic(method, path, content_type="application/json", **options)
    assert response.status_code == status
    assert cause in response.json()["detail"]


def test_so_is_a_bug(client, monkeypatch):
    monkeypatch.setattr("django.db.models.QuerySet._fetch_all", Mock(side_effect=KeyError("a secret")))
    client.raise_request_exception = False
    response = client.get("/api/v1/leagues")
    assert (response.status_code, response.json()) == (500, {"detail": "Internal Server Error."})
