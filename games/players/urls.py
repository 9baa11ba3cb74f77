from django.urls import path

from games.players import views

urlpatterns = [path("settings/", views.settings, name="settings")]
