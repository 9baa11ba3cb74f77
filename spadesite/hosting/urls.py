from django.urls import path

from games.venue.models import Topic
from spadesite.hosting import views

urlpatterns = [
    *(path(f"{topic}/", views.document, {"topic": topic}, name=topic) for topic in Topic.values),
    path("logo.png", views.logo, name="logo"),
]
