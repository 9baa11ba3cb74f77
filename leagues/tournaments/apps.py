from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "leagues.tournaments"
