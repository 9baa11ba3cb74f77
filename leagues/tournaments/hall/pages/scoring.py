"""Entering results."""

from django.http import HttpRequest, HttpResponse


def results(request: HttpRequest, tournament_id: str, key: str = "") -> HttpResponse:
    raise NotImplementedError
