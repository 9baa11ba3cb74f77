from django.http import HttpRequest, HttpResponse


def tournaments(request: HttpRequest) -> HttpResponse:
    return HttpResponse()
