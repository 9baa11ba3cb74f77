from django.apps import AppConfig


class SheetsConfig(AppConfig):
    name = "games.sheets"
