from importlib import import_module

from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "leagues.moderation"

    def ready(self) -> None:
        import_module("leagues.moderation.accounts")  # connects its receivers
