"""The wall display."""

from django.http import HttpRequest, HttpResponse


def wall(request: HttpRequest, tournament_id: str) -> HttpResponse:
    raise NotImplementedError
