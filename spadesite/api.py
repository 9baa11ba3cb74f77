"""The JSON API. Each app brings a router."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI

from games.live.refusals import Refused
from leagues.ratings.api import router as ratings
from leagues.seasons.api import router as leagues

# The stock docs page loads from another host. The schema is at openapi.json.
api = NinjaAPI(title=settings.SITE_NAME, version="1", urls_namespace="api", docs_url=None)
api.add_router("", ratings)
api.add_router("", leagues)


@api.exception_handler(Refused)
def refused(request: HttpRequest, refusal: Refused) -> HttpResponse:
    return api.create_response(request, {"detail": str(refusal)}, status=refusal.status)
