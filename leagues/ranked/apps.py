from django.apps import AppConfig


class RankedConfig(AppConfig):
    name = "leagues.ranked"
