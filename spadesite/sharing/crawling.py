"""The sitemap and robots.txt."""

from collections.abc import Callable
from typing import Any

from django.contrib.sitemaps import Sitemap, views
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from leagues.daily.models import DailyDeal
from leagues.ratings.models import Pool
from leagues.seasons.access import visible_leagues
from leagues.tournaments.access import listed_for
from leagues.tournaments.models import Status

# The routes that anyone may read, and that will be there next year.
PAGES = (
    "home",
    "how-to-play",
    "family-questions",
    "new-sheet",
    "daily",
    "daily-archive",
    "ranked",
    "tournaments",
    "leagues",
    "leaderboards",
    "replays",
)
MOST_OF_A_KIND = 500


def is_lasting(route: str) -> bool:
    return route in PAGES or route == "leaderboard"


class Pages(Sitemap[str]):
    def items(self) -> list[str]:
        return [*map(reverse, PAGES), *(reverse("leaderboard", args=[pool]) for pool in Pool.values)]

    def location(self, item: str) -> str:
        return item


class Latest(Sitemap[Any]):
    def __init__(self, newest_first: Callable[[], QuerySet[Any]]) -> None:
        self.newest_first = newest_first

    def items(self) -> list[Any]:
        return list(self.newest_first()[:MOST_OF_A_KIND])


_SECTIONS: dict[str, Sitemap[Any]] = {
    "pages": Pages(),
    "leagues": Latest(lambda: visible_leagues(None).only("slug").order_by("-pk")),
    "tournaments": Latest(lambda: listed_for(None).filter(status=Status.FINISHED).only("pk").order_by("-ended_at")),
    "days": Latest(lambda: DailyDeal.objects.filter(closed_at__isnull=False).only("day").order_by("-day")),
}


@require_safe
@cache_control(max_age=3600)
def sitemap(request: HttpRequest) -> HttpResponse:
    return views.sitemap(request, dict(_SECTIONS))


@require_safe
@cache_control(max_age=3600)
def robots(request: HttpRequest) -> HttpResponse:
    """It shuts no shared page: some messengers obey it, and a crawler must fetch a page to read its `noindex`."""
    context = {"sitemap": request.build_absolute_uri(reverse("sitemap"))}
    return render(request, "sharing/robots.txt", context, "text/plain; charset=utf-8")
