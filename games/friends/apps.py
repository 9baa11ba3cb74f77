from importlib import import_module

from django.apps import AppConfig


class FriendsConfig(AppConfig):
    name = "games.friends"

    def ready(self) -> None:
        import_module("games.friends.receivers")  # connects them
