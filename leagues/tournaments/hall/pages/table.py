"""Where a table's card leads."""

from django.http import HttpRequest, HttpResponse


def table(request: HttpRequest, tournament_id: str, number: int, key: str) -> HttpResponse:
    raise NotImplementedError
