"""/healthz and /metrics."""

from collections.abc import Iterator
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from games.bots.levels import LEVELS
from games.players import outbox
from games.tables.automatic import bot_lag
from games.tables.models import Status, Table
from spadesite.ops.health import health


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    checks = health()
    response = JsonResponse(checks, status=200 if all(checks.values()) else 503)
    response._has_been_logged = True  # type: ignore[attr-defined]  # or Django logs an error for each probe
    return response


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not _may_see_metrics(request):
        return HttpResponse("Send SPADES_METRICS_TOKEN as a bearer token.\n", "text/plain", status=403)
    return HttpResponse(generate_latest(REGISTRY) + generate_latest(_WholeSite()), CONTENT_TYPE_LATEST)


def games_in_play() -> int:
    """Not those in which bots set the daily deal's marks."""
    return Table.objects.filter(status=Status.PLAYING).exclude(daily_attempt__bot__in=LEVELS).count()


class _WholeSite(Collector):
    """Read from the database and Redis at each scrape, so it is the same from every web process."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        checks, up = health(), GaugeMetricFamily("spades_up", "Whether a part of the site is working", labels=["part"])
        for part, is_up in checks.items():
            up.add_metric([part], bool(is_up))
        yield up
        if checks["database"]:
            yield GaugeMetricFamily("spades_tables_playing", "Games in play", games_in_play())
            yield GaugeMetricFamily("spades_bot_lag_seconds", "How late the latest bot's turn or deal is", bot_lag())
            yield GaugeMetricFamily("spades_mail_waiting", "E-mails not yet sent", outbox.waiting().count())


def _may_see_metrics(request: HttpRequest) -> bool:
    if settings.METRICS_TOKEN:
        return constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {settings.METRICS_TOKEN}")
    is_forwarded = any(header in request.headers for header in ("X-Forwarded-For", "X-Real-IP", "Forwarded"))
    return not is_forwarded and ip_address(request.META.get("REMOTE_ADDR") or "0.0.0.0").is_loopback
