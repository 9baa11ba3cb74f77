from django.http import HttpRequest, HttpResponse


def new_tournament(request: HttpRequest) -> HttpResponse:
    return HttpResponse()
