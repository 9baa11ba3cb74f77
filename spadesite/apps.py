from django.apps import AppConfig
from django.contrib import admin
from django.core import checks

from spadesite.checks import deploy_check
from spadesite.mistakes import refuse_if_mistaken


class SiteConfig(AppConfig):
    name = "spadesite"

    def ready(self) -> None:
        from games.players.forms import AdminLoginForm

        refuse_if_mistaken()
        checks.register(deploy_check, checks.Tags.security, deploy=True)
        admin.site.login_form = AdminLoginForm
