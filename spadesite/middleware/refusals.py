"""A refusal that a view does not handle becomes an answer that gives its reason. So does an outage."""

import logging
from typing import cast

from django.contrib import messages
from django.db import DataError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.live.htmx import HtmxRequest
from games.live.outages import is_outage
from games.live.refusals import BadRequest, Refused, TooMany

logger = logging.getLogger(__name__)


class RefusalPages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refused):
            return refusal_page(request, exception)
        # Forms check their own fields, but part of an address can go straight into a query, which PostgreSQL refuses.
        if isinstance(exception, DataError) and "%00" in request.get_full_path():
            return refusal_page(request, BadRequest(_("An address cannot hold a null character.")))
        return outage_page(request, exception) if is_outage(exception) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code == 429:
            response.headers.setdefault("Retry-After", "60")  # allauth's own limits are all by the minute
        return response


def refusal_page(request: HttpRequest, refusal: Refused) -> HttpResponse:
    if _is_api(request):
        response: HttpResponse = JsonResponse({"detail": str(refusal)}, status=refusal.status)
    else:
        response = render(request, "refused.html", {"refusal": refusal}, status=refusal.status)
    if isinstance(refusal, TooMany):
        response["Retry-After"] = refusal.retry_after
        if cast(HtmxRequest, request).htmx:  # htmx shows nothing of an error status
            messages.error(request, str(refusal))
            response["HX-Refresh"] = "true"
    return response


def outage_page(request: HttpRequest, error: Exception) -> HttpResponse:
    logger.warning("Pages cannot be served: %s", error)
    reason = _("The site cannot reach its database just now. Try again in a moment.")
    if _is_api(request):
        response: HttpResponse = JsonResponse({"detail": reason}, status=503)
    else:
        response = HttpResponse(render_to_string("503.html"), status=503)  # without the request, which would query
    response["Retry-After"] = 5
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response


def _is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")
