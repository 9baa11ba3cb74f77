from django.http import HttpResponse
from django.urls import path

urlpatterns = [
    path("", lambda request: HttpResponse(), name="tournaments"),
    path("<slug:tournament_id>/", lambda request, tournament_id: HttpResponse(), name="tournament"),
]
