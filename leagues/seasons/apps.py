from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class SeasonsConfig(AppConfig):
    name = "leagues.seasons"
    verbose_name = _("Leagues")

    def ready(self) -> None:
        import_module("leagues.seasons.receivers")
