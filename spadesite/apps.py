from django.apps import AppConfig
from django.contrib import admin
from django.core import checks
from django.utils.module_loading import autodiscover_modules

import spadesite.celery  # noqa: F401 (tasks are sent through the default app, so every process needs it)
from spadesite.ops.checks import deploy_check, refuse_if_mistaken


class SiteConfig(AppConfig):
    name = "spadesite"

    def ready(self) -> None:
        import spadesite.hosting.admin  # noqa: F401 (the admin looks only at the top of each app)
        from games.players.web.forms import AdminLoginForm

        refuse_if_mistaken()
        autodiscover_modules("receivers")
        checks.register(deploy_check, checks.Tags.security, deploy=True)
        admin.site.login_form = AdminLoginForm
