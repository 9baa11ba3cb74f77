"""Django's system checks, and the site's own."""

from collections.abc import Iterator

from django.conf import settings
from django.core import checks

from spadesite.doctor.commands import settings_file
from spadesite.doctor.findings import Finding, Verdict

# All four follow from an address that is not https, and the last from SPADES_DEBUG. Each is told once, more plainly.
_TOLD_ELSEWHERE = {"security.W004", "security.W008", "security.W012", "security.W016", "security.W018"}
_NEW_KEY = (
    "To make one, run: python3 -c 'import secrets; print(secrets.token_urlsafe(50))'\n"
    "A new key logs everyone out, and guests lose their games."
)


def check_settings() -> Iterator[Finding]:
    messages = checks.run_checks(include_deployment_checks=settings.PRODUCTION)
    messages = [it for it in messages if it.level >= checks.WARNING and it.id not in _TOLD_ELSEWHERE]
    remedy = f"Change it in {settings_file()}, and restart the site."
    for message in messages:
        verdict = Verdict.FAULT if message.is_serious() else Verdict.WARNING
        if message.id == "security.W009":
            yield Finding(
                verdict, "settings", "SECRET_KEY is short or simple enough to guess.", f"{remedy}\n{_NEW_KEY}"
            )
        else:
            yield Finding(verdict, "settings", str(message.msg), message.hint or remedy)
    if settings.DEBUG:
        verdict = Verdict.FAULT if settings.PRODUCTION else Verdict.WARNING
        yield Finding(verdict, "settings", "SPADES_DEBUG is on, so error pages show the site's insides.", remedy)
    elif not messages:
        mode = "production" if settings.PRODUCTION else "embedded"
        yield Finding(Verdict.OK, "settings", f"The {mode} mode, with its data folder at {settings.DATA_DIR}.")
