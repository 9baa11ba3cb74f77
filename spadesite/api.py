"""The JSON API. Each app brings a router."""

from typing import Any

from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI, Swagger
from ninja.errors import ValidationError

from games.live.outages import OUTAGES
from games.live.refusals import Refused
from games.players.web.api import router as players
from games.sheets.api import router as sheets
from games.tables.api.routes import router as tables
from games.venue.branding import site_name_lazy
from leagues.ratings.web.api import router as ratings
from leagues.seasons.api import router as leagues
from leagues.tournaments.api import router as tournaments

# The reference page's viewer needs these. Scripts stay as strict as everywhere else.
allow_inline_styles = csp_update({"style-src": [SELF, UNSAFE_INLINE], "img-src": [SELF, "data:"]})
docs = Swagger(settings={"validatorUrl": None})  # its validator is on another host
api = NinjaAPI(title=site_name_lazy(), version="1", urls_namespace="api", docs=docs, docs_decorator=allow_inline_styles)
api.add_router("", players)
api.add_router("", tables)
api.add_router("", sheets)
api.add_router("", ratings)
api.add_router("", leagues)
api.add_router("", tournaments)


@api.exception_handler(ValidationError)
def malformed(request: HttpRequest, error: ValidationError) -> HttpResponse:
    """One sentence, like every other refusal's."""
    faults = (f"{'.'.join(map(str, fault['loc'][2:] or fault['loc']))}: {fault['msg']}." for fault in error.errors[:5])
    return api.create_response(request, {"detail": " ".join(faults)}, status=422)


def leave_to_the_middleware(request: HttpRequest, error: Any) -> HttpResponse:
    """`RefusalPages` answers these for the whole site. In debug mode, Ninja would answer with a traceback."""
    raise error


for handled in (Refused, *OUTAGES):
    api.add_exception_handler(handled, leave_to_the_middleware)
