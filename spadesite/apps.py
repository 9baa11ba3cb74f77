from django.apps import AppConfig
from django.core import checks

from spadesite.checks import deploy_check


class SiteConfig(AppConfig):
    name = "spadesite"

    def ready(self) -> None:
        checks.register(deploy_check, checks.Tags.security, deploy=True)
