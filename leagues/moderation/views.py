"""The pages for players: who was at a table, and reporting one of them."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.live.refusals import Forbidden, Refused
from games.players.accounts.blocks import blocked_by
from games.players.accounts.identity import current_player
from games.players.models import Player
from games.tables.models import Table
from leagues.moderation.forms import ReportForm
from leagues.moderation.reports import file_report, others_at, shared_tables


@require_safe
@never_cache
def table_people(request: HttpRequest, table_id: str) -> HttpResponse:
    table, viewer = get_object_or_404(Table, pk=table_id), current_player(request)
    try:
        others = others_at(table, viewer)
    except Forbidden as refusal:
        raise PermissionDenied from refusal
    blocked = blocked_by(viewer) if viewer else set()
    people = [(other, other.pk in blocked) for other in others]
    return render(request, "moderation/people.html", {"table_id": table.pk, "people": people})


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, player_id: int) -> HttpResponse:
    other, reporter = get_object_or_404(Player, pk=player_id, deleted_at=None), current_player(request)
    if reporter is None:
        return redirect_to_login(request.get_full_path())
    table_id = request.GET.get("table", "")
    tables = shared_tables(reporter, other, including=table_id)
    form = ReportForm(request.POST if request.method == "POST" else None, tables=tables, initial={"table": table_id})
    if form.is_valid():
        try:
            file_report(reporter, other, **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("Thank you. The staff will look at your report."))
            table = form.cleaned_data["table"]
            return redirect("table-people", table.pk) if table else redirect("home")
    return render(request, "moderation/report.html", {"form": form, "other": other})
