from django.http import HttpRequest, HttpResponse


def controls(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return HttpResponse()


def log(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return HttpResponse()
