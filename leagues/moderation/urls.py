from django.urls import include, path

from leagues.moderation import staff_views, views

for_staff = [
    path("", staff_views.queue, name="staff-queue"),
    path("closed/", staff_views.queue, {"closed": True}, name="staff-closed"),
    path("log/", staff_views.log, name="staff-log"),
    path("reports/<int:report_id>/", staff_views.report, name="staff-report"),
    path("reports/<int:report_id>/dismiss/", staff_views.dismiss, name="staff-dismiss"),
    path("players/", staff_views.players, name="staff-players"),
    path("players/<int:player_id>/", staff_views.player, name="staff-player"),
    path("players/<int:player_id>/reports/", staff_views.player, {"tab": "reports"}, name="staff-player-reports"),
    path("players/<int:player_id>/games/", staff_views.player, {"tab": "games"}, name="staff-player-games"),
    path("players/<int:player_id>/warn/", staff_views.warn, name="staff-warn"),
    path("players/<int:player_id>/ban/", staff_views.ban, name="staff-ban"),
    path("players/<int:player_id>/unban/", staff_views.unban, name="staff-unban"),
    path("games/<slug:table_id>/void/", staff_views.void, name="staff-void"),
]

urlpatterns = [
    path("tables/<slug:table_id>/people/", views.table_people, name="table-people"),
    path("people/<int:player_id>/report/", views.report, name="report"),
    path("staff/", include(for_staff)),
]
