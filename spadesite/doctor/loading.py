"""Settings so wrong that Django cannot start, and so can run no command."""

import re
import traceback
import warnings

import django

from spadesite.doctor.findings import ENCODE_IT, Finding, Verdict, quoted

_VARIABLE = re.compile(r'env\.\w+\((?:env\.str\()?"?([A-Z_]{4,})')
_EXAMPLES = {
    "DATABASE_URL": "postgres://user:password@host/name",
    "EMAIL_URL": "smtp+tls://user:password@host:587",
}
_SEE = "Correct it in the site's environment. docs/configuration.md lists every variable."


def load_settings() -> list[Finding]:
    """Empty if they load."""
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("error", "Engine not recognized")  # the warning would print the password
            django.setup()
    except SystemExit as refusal:
        return [Finding(Verdict.FAULT, "settings", line, _SEE) for line in str(refusal).splitlines()[1:]]
    except Exception as error:
        lines = [frame.line or "" for frame in traceback.extract_tb(error.__traceback__)]
        name = next((match[1] for line in lines if (match := _VARIABLE.search(line))), "")
        if "database backend" in str(error):  # an unknown scheme is found out only when the models load
            name = "DATABASE_URL"
        if name in _EXAMPLES:
            remedy = f"Write it as {_EXAMPLES[name]}\n{ENCODE_IT}"
            return [Finding(Verdict.FAULT, "settings", f"{name} cannot be read.", remedy)]
        return [Finding(Verdict.FAULT, "settings", f"{name or 'The settings'} cannot be read: {quoted(error)}.", _SEE)]
    return []
