from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "leagues.ratings"
