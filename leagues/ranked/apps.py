from importlib import import_module

from django.apps import AppConfig


class RankedConfig(AppConfig):
    name = "leagues.ranked"

    def ready(self) -> None:
        import_module("leagues.ranked.receivers")
