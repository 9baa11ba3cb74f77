from django.http import HttpRequest, HttpResponse


def tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return HttpResponse()
