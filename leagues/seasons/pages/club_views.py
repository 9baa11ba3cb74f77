"""A league's members, its invite link and its all-time table."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.players.accounts.identity import current_player, logged_in
from games.players.web.paging import page_of
from leagues.seasons.access import is_member, organises
from leagues.seasons.club import membership
from leagues.seasons.club.all_time import all_time
from leagues.seasons.models import League
from leagues.seasons.pages.finding import find

_PARTNERS_SHOWN = 20


def members(request: HttpRequest, slug: str) -> HttpResponse:
    league, player = find(request, League, slug=slug), current_player(request)
    organising = organises(player, league)
    rows = league.memberships.select_related("player").annotate(
        organises=Exists(league.organisers.filter(pk=OuterRef("player")))
    )
    shown = rows if organising else rows.filter(is_removed=False)
    context = {
        "league": league,
        "organising": organising,
        "own": player and rows.filter(player=player, is_removed=False).first(),
        "page": page_of(request, shown.order_by("is_removed", "-organises", "player__username_key"), 100),
        "link": organising and request.build_absolute_uri(reverse("league-welcome", args=[league.invite_token])),
    }
    return render(request, "seasons/club/members.html", context)


def welcome(request: HttpRequest, token: str) -> HttpResponse:
    league = get_object_or_404(League, invite_token=token, is_hidden=False)
    if is_member(current_player(request), league):
        return redirect(league)
    if request.method == "POST" and request.user.is_authenticated:
        membership.join(logged_in(request), league, by_link=True)
        messages.success(request, _("You are in."))
        return redirect(league)
    return render(request, "seasons/club/welcome.html", {"league": league})


def all_time_table(request: HttpRequest, slug: str) -> HttpResponse:
    league, player = find(request, League, slug=slug), current_player(request)
    found = all_time(league)
    context = {
        "league": league,
        "page": Paginator(found.players, 100).get_page(request.GET.get("page")),
        "partners": [it for it in found.partners if it.rank <= _PARTNERS_SHOWN or player in it.players],
        "titles": found.titles,
    }
    return render(request, "seasons/club/all_time.html", context)
