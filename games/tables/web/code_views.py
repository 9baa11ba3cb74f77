"""Showing a table's code and QR code, and joining by the code."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.live.limits import network_of
from games.live.links import link_for_others
from games.live.refusals import Refused, TooMany
from games.players.accounts.identity import current_player
from games.tables.seats.join_codes import code_of, table_for
from games.tables.seats.watching import visit


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "tables/codes/join.html")
    typed = request.POST.get("code", "")
    try:
        return redirect("table", table_for(typed, network_of(request.META.get("REMOTE_ADDR"))))
    except Refused as refusal:
        page = render(request, "tables/codes/join.html", {"typed_code": typed, "code_refusal": refusal})
        if isinstance(refusal, TooMany):
            page.status_code, page["Retry-After"] = refusal.status, refusal.retry_after
        return page


@require_POST
def show_code(request: HttpRequest, table_id: str) -> HttpResponse:
    """The Invite dialog's part, which makes the code if there is none. Whoever may see the table has its link."""
    player = current_player(request)
    context = {
        "code": code_of(visit(table_id, player.pk if player else None)),
        "link": link_for_others(request, reverse("table", args=[table_id])),
    }
    return render(request, "tables/codes/code.html", context)
