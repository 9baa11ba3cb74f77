"""The director's desk."""

from django.http import HttpRequest, HttpResponse


def new_hall(request: HttpRequest) -> HttpResponse:
    raise NotImplementedError


def desk(request: HttpRequest, tournament_id: str) -> HttpResponse:
    raise NotImplementedError
