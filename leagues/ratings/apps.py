from importlib import import_module

from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "leagues.ratings"

    def ready(self) -> None:
        import_module("leagues.ratings.receivers")
