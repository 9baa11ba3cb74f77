"""A refusal that a view does not handle becomes an answer that gives its reason. So does an outage."""

import logging
import sys
from typing import cast

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import RequestDataTooBig
from django.db import DataError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.defaultfilters import filesizeformat
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views import defaults

from games.live.htmx import HtmxRequest
from games.live.outages import apology, is_outage
from games.live.refusals import BadRequest, Refused, TooMany

logger = logging.getLogger(__name__)


class RefusalPages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refused):
            return refusal_page(request, exception)
        # Forms check their own fields, but part of an address can go straight into a query, which PostgreSQL refuses.
        if isinstance(exception, DataError) and "%00" in request.get_full_path():
            return refusal_page(request, BadRequest(_("An address cannot hold a null character.")))
        if isinstance(exception, RequestDataTooBig) and _is_api(request):
            limit = {"limit": filesizeformat(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)}
            return JsonResponse({"detail": _("That request is too large: the limit is %(limit)s.") % limit}, status=400)
        return outage_page(request, exception) if is_outage(exception) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code == 429:
            response.headers.setdefault("Retry-After", "60")  # allauth's own limits are all by the minute
        return response


class ApiErrorsAsJson(MiddlewareMixin):
    """Django and the other middleware answer with pages, before a request reaches the API or in place of it."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if _is_api(request) and response.status_code >= 400 and "json" not in response.get("Content-Type", ""):
            response.content = JsonResponse({"detail": _api_detail(request, response)}).content
            response["Content-Type"], response["Content-Length"] = "application/json", len(response.content)
        return response


def _api_detail(request: HttpRequest, response: HttpResponse) -> str:
    match response.status_code:
        case 400:
            return _("The request's host name, headers or body could not be accepted.")
        case 404 if request.path.endswith("/"):
            return _("There is no such address. None of the API's ends with a slash.")
        case 404:
            return _("There is no such address.")
        case 405:
            return _("That address takes only: %(methods)s.") % {"methods": response.get("Allow", "")}
    return f"{response.reason_phrase}."


def server_error(request: HttpRequest) -> HttpResponse:
    """Saving the session can meet an outage too, and that is beyond the reach of `RefusalPages`."""
    error = sys.exception()
    return outage_page(request, error) if error and is_outage(error) else defaults.server_error(request)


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


def outage_page(request: HttpRequest, error: BaseException) -> HttpResponse:
    logger.warning("Pages cannot be served: %s", error)
    reason = apology(error)
    if _is_api(request):
        response: HttpResponse = JsonResponse({"detail": reason}, status=503)
    else:
        page = render_to_string("503.html", {"reason": reason})  # without the request, which would query
        response = HttpResponse(page, status=503)
    response["Retry-After"] = 5
    response._has_been_logged = True  # type: ignore[attr-defined]
    return response


def _is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")
