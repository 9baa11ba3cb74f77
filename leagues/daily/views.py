from datetime import date
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Q, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.friends.circle import circle_of
from games.live.htmx import HtmxRequest
from games.live.links import link_for_others
from games.live.refusals import NotFound
from games.players.accounts.identity import current_player, player_or_new_guest
from games.players.models import Player
from games.players.web.paging import PAGE_SIZE, page_of
from games.players.web.throttling import rate_limited
from leagues.daily import boards, playing
from leagues.daily.hands import hand_reports
from leagues.daily.models import Attempt, DailyDeal, today
from leagues.daily.results import result_of, text_to_share
from leagues.daily.scores import field_of
from leagues.daily.standing import Standing, standing_of

_BOARDS = {"today": _("Today"), "week": _("Week"), "friends": _("Friends")}


@rate_limited("tables-address")
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return redirect("table", playing.play_today(player_or_new_guest(request)).table_id)
    player = current_player(request)
    standing = standing_of(player)
    shown = name if (name := request.GET.get("board", "")) in _BOARDS else "today"
    context = {
        "daily": standing,
        "result": standing.result,
        "to_share": standing.result and text_to_share(standing.result, standing.streak),
        "link": link_for_others(request, reverse("daily")),
        "boards": _BOARDS,
        "shown": shown,
    }
    return render(request, "daily/today.html", context | _paged(request, _board(shown, standing, player)))


@rate_limited("tables-address")
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def day_page(request: HtmxRequest, day: date) -> HttpResponse:
    if day == today() and not request.htmx:
        return redirect("daily")
    if (deal := DailyDeal.objects.filter(day=day).first()) is None:
        raise NotFound(_("There is no deal for that day."))
    if request.method == "POST":
        playing.require_closed(deal)  # before a guest is made
        return redirect("table", playing.play_past(player_or_new_guest(request), deal).table_id)
    attempt, field = _own_attempt(request, deal), field_of(deal)
    context = {"deal": deal, "attempt": attempt, "result": result_of(attempt, field), "is_today": day == today()}
    if request.htmx:
        return render(request, "daily/from_the_table.html", context)
    hands = hand_reports(deal, attempt) if deal.closed_at else []
    return render(request, "daily/day.html", context | {"hands": hands} | _paged(request, boards.day_board(field)))


@require_safe
def archive(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    own = Attempt.objects.filter(deal=OuterRef("pk"), player=player, bot="", is_ranked=True)
    deals = DailyDeal.objects.filter(closed_at__isnull=False).annotate(
        finishers=Count("attempts", filter=Q(attempts__bot="", attempts__percentage__isnull=False)),
        own_percentage=Subquery(own.values("percentage")),
    )
    return render(request, "daily/archive.html", {"page": page_of(request, deals.order_by("-day"))})


def _own_attempt(request: HttpRequest, deal: DailyDeal) -> Attempt | None:
    """The one that the address names, or else their first."""
    player = current_player(request)
    own = list(deal.attempts.filter(player=player).order_by("-is_ranked", "pk")) if player else []
    named = [attempt for attempt in own if attempt.table_id == request.GET.get("table")]
    return next(iter(named or own), None)


def _board(name: str, standing: Standing, player: Player | None) -> boards.Board:
    if name == "week":
        return boards.week_board(standing.day)
    if name == "friends":
        circle = [player, *(friend.player for friend in circle_of(player).friends)] if player else []
        return boards.day_board(standing.field, {each.pk for each in circle if not each.is_guest})
    return boards.day_board(standing.field)


def _paged(request: HttpRequest, board: boards.Board) -> dict[str, Any]:
    page = Paginator(board.places, PAGE_SIZE).get_page(request.GET.get("page"))
    return {"page": page, "places": boards.named(list(page)), "own_place": board.place_of(current_player(request))}
