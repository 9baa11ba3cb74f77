"""Pages for paper."""

from django.http import HttpRequest, HttpResponse


def printed(request: HttpRequest, tournament_id: str, what: str) -> HttpResponse:
    raise NotImplementedError


def results_csv(request: HttpRequest, tournament_id: str) -> HttpResponse:
    raise NotImplementedError
