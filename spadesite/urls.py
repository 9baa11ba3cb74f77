from django.conf import settings
from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from games.players.web.throttling import rate_limited
from games.venue.branding import site_name_lazy
from spadesite import views
from spadesite.activity.views import activity
from spadesite.api import api
from spadesite.ops import monitoring
from spadesite.sharing import crawling

admin.site.site_header = admin.site.site_title = site_name_lazy()
admin.site.login = rate_limited("logins-address")(admin.site.login)  # type: ignore[method-assign]

handler500 = "spadesite.middleware.refusals.server_error"

urlpatterns = [
    path("", views.home, name="home"),
    path("daily/", include("leagues.daily.urls")),
    path("tournaments/", include("leagues.tournaments.urls")),
    path("leagues/", include("leagues.seasons.urls")),
    path("staff/activity/", activity, name="staff-activity"),
    path("", include("leagues.moderation.urls")),
    path("", include("leagues.ranked.urls")),
    path("", include("leagues.ratings.urls")),
    path("score/", include("games.sheets.urls")),
    path("", include("games.stats.urls")),
    path("games/", include("games.replays.urls")),
    path("", include("games.friends.urls")),
    path("", include("games.tables.urls")),
    path("", include("games.players.urls")),
    path("", include("spadesite.hosting.urls")),
    path("api/v1/", api.urls),
    path("accounts/", include("allauth.account.urls")),
    path("admin/", admin.site.urls),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.service_worker, name="service-worker"),
    path("robots.txt", crawling.robots, name="robots"),
    path("sitemap.xml", crawling.sitemap, name="sitemap"),
    path("healthz", monitoring.healthz, name="healthz"),
    path("metrics", monitoring.metrics, name="metrics"),
    path("favicon.ico", RedirectView.as_view(url=f"{settings.STATIC_URL}favicon.svg")),
]
