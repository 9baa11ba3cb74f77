from django.apps import AppConfig
from django.utils.translation import gettext, gettext_lazy as _

from leagues.rosters import wording


class SeasonsConfig(AppConfig):
    name = "leagues.seasons"
    verbose_name = _("Leagues")

    def ready(self) -> None:
        wording.translate = gettext
