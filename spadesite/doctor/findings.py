"""What the doctor has to say, and how it is written. It needs no settings, as they may be what is wrong."""

import os
import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple
from urllib.parse import unquote

PATIENCE = 3  # seconds for any one answer from a server

_URLS = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "SPADES_SITE_URL")
_PASSWORD = re.compile(r"://[^:/]*:(.+)@|[?&]password=([^&]+)")
ENCODE_IT = "Percent-encode all punctuation in its user and password, such as %40 for @ and %2F for /."


class Verdict(StrEnum):
    OK = "ok"
    SKIPPED = "skipped"
    WARNING = "WARNING"
    FAULT = "FAULT"


class Finding(NamedTuple):
    verdict: Verdict
    part: str
    text: str
    remedy: str = ""


def report(findings: Sequence[Finding]) -> str:
    lines = []
    for verdict, part, text, remedy in findings:
        lines.append(f"{verdict:<9}{part:<13}{text}")
        lines += [f"{'':<22}{line}" for line in remedy.splitlines()]
    verdicts = [finding.verdict for finding in findings]
    counts = {"fault": verdicts.count(Verdict.FAULT), "warning": verdicts.count(Verdict.WARNING)}
    found = " and ".join(counted(number, noun) for noun, number in counts.items() if number)
    return "\n".join([*lines, "", f"Found {found or 'nothing wrong'}."])


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quoted(error: object) -> str:
    """A library's or a server's words, on one line and with no password in them."""
    text = str(error).strip().partition("\n")[0] or type(error).__name__
    for secret in sorted(_passwords(), key=len, reverse=True):
        text = re.sub(rf"(?<![^\W_]){re.escape(secret)}(?![^\W_])", "***", text)
    return " ".join(text.split()).rstrip(".")


def _passwords() -> set[str]:
    found = {"".join(groups) for name in _URLS for groups in _PASSWORD.findall(os.environ.get(name, ""))}
    # Punctuation that was not encoded splits a password, whose pieces are then taken for a host or a port.
    pieces = {piece for password in found for piece in re.split(r"[/?#@:]", password)}
    return {form for secret in found | pieces for form in (secret, unquote(secret), secret.lower()) if form}
