from django.apps import AppConfig
from django.contrib import admin
from django.core import checks

import spadesite.celery  # noqa: F401 (tasks are sent through the default app, so every process needs it)
from spadesite.ops.bad_settings import refuse_if_mistaken
from spadesite.ops.checks import deploy_check


class SiteConfig(AppConfig):
    name = "spadesite"

    def ready(self) -> None:
        from games.players.web.forms import AdminLoginForm

        refuse_if_mistaken()
        checks.register(deploy_check, checks.Tags.security, deploy=True)
        admin.site.login_form = AdminLoginForm
