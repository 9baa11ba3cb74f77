"""The staff's pages, and the forms on them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import user_passes_test
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.live.refusals import Refused
from games.players.models import Player
from games.players.web.paging import page_of
from games.players.web.views import redirect_back
from games.tables.models import Table
from leagues.moderation import decisions, history
from leagues.moderation.forms import BanForm, ReasonForm
from leagues.moderation.models import Report

View = Callable[..., HttpResponse]


def staff_only(view: View) -> View:
    def is_staff(user: Any) -> bool:
        if user.is_authenticated and not user.is_staff:
            raise PermissionDenied
        return bool(user.is_staff)

    return never_cache(user_passes_test(is_staff)(view))


@staff_only
@require_safe
def queue(request: HttpRequest, closed: bool = False) -> HttpResponse:
    context = {"reports": page_of(request, history.queue(closed)), "closed": closed}
    return render(request, "moderation/queue.html", context)


@staff_only
@require_safe
def report(request: HttpRequest, report_id: int) -> HttpResponse:
    found = get_object_or_404(history.reports(), pk=report_id)
    context = {
        "report": found,
        "games": history.games(found.tables.all()),
        "chat": history.chat(found),
        "log": history.log().filter(report=found),
        "lengths": BanForm.LENGTHS,
    }
    return render(request, "moderation/case.html", context)


@staff_only
@require_safe
def players(request: HttpRequest) -> HttpResponse:
    name = request.GET.get("name", "").strip()[:100]
    context = {"players": page_of(request, history.find_players(name)), "name": name}
    return render(request, "moderation/players.html", context)


@staff_only
@require_safe
def player(request: HttpRequest, player_id: int, tab: str = "log") -> HttpResponse:
    found = get_object_or_404(Player, pk=player_id)
    lists: dict[str, Any] = {
        "log": history.log_of(found),
        "reports": history.reports().filter(players=found),
        "games": history.games(Table.objects.filter(seats__player=found)),
    }
    context = {"player": found, "tab": tab, "rows": page_of(request, lists[tab]), "lengths": BanForm.LENGTHS}
    return render(request, "moderation/player.html", context)


@staff_only
@require_safe
def log(request: HttpRequest) -> HttpResponse:
    return render(request, "moderation/log.html", {"log": page_of(request, history.log())})


def _about_a_player(form_class: type[ReasonForm], measure: Callable[..., None]) -> View:
    @staff_only
    @require_POST
    def view(request: HttpRequest, player_id: int) -> HttpResponse:
        return _decide(request, form_class, partial(measure, player=get_object_or_404(Player, pk=player_id)))

    return view


warn = _about_a_player(ReasonForm, decisions.warn)
ban = _about_a_player(BanForm, decisions.ban)
unban = _about_a_player(ReasonForm, decisions.unban)


@staff_only
@require_POST
def void(request: HttpRequest, table_id: str) -> HttpResponse:
    done = _("Voided, and written in the log. The ratings change once the later games have been rated again.")
    return _decide(request, ReasonForm, partial(decisions.void, table=get_object_or_404(Table, pk=table_id)), done)


@staff_only
@require_POST
def dismiss(request: HttpRequest, report_id: int) -> HttpResponse:
    found = get_object_or_404(Report, pk=report_id)
    return _decide(request, ReasonForm, lambda staff, reason, report: decisions.dismiss(staff, found, reason))


def _decide(
    request: HttpRequest, form_class: type[ReasonForm], decide: Callable[..., None], done: str = ""
) -> HttpResponse:
    form = form_class(request.POST)
    if not form.is_valid():
        messages.error(request, " ".join(str(error) for errors in form.errors.values() for error in errors))
    else:
        try:
            decide(request.user, **form.cleaned_data)
            messages.success(request, done or _("Done, and written in the log."))
        except Refused as refusal:
            messages.error(request, str(refusal))
    return redirect_back(request, "staff-queue")
