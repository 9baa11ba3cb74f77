from django.urls import include, path

from leagues.seasons.pages import acting, calendar_views, club_views, roster_views, sheet_part, views

of_a_season = [
    path("", views.season_standings, name="season"),
    path("schedule/", views.season_schedule, name="season-schedule"),
    path("crosstable/", views.season_crosstable, name="season-crosstable"),
    path("entries/", views.season_entries, name="season-entries"),
    path("rules/", views.season_rules, name="season-rules"),
    path("roster/", roster_views.import_roster, name="season-roster"),
    path("standings.csv", views.season_csv, {"part": "standings"}, name="season-standings-csv"),
    path("results.csv", views.season_csv, {"part": "results"}, name="season-results-csv"),
]

# Every route but a league's own has a second part, so no league's slug can shadow one.
urlpatterns = [
    path("", views.leagues, name="leagues"),
    path("do/create/", acting.new_league, name="new-league"),
    path("do/<slug:name>/<int:pk>/", acting.take_step, name="league-step"),
    path("seasons/<int:pk>/", include(of_a_season)),
    path("fixtures/<int:pk>/", views.fixture, name="fixture"),
    path("fixtures/<int:pk>/sheet-result/", sheet_part.of_a_match, name="fixture-sheet-part"),
    path("<slug:slug>/", views.league, name="league"),
    path("<slug:slug>/log/", views.league_log, name="league-log"),
    path("<slug:slug>/members/", club_views.members, name="league-members"),
    path("<slug:slug>/all-time/", club_views.all_time_table, name="league-all-time"),
    path("welcome/<slug:token>/", club_views.welcome, name="league-welcome"),
    path("join/<slug:token>/", acting.join_by_link, name="league-join"),
    path("invitations/<slug:token>/", acting.invitation, name="league-invitation"),
    path("calendars/<str:token>.ics", calendar_views.calendar, name="league-calendar"),
    path("calendars/reset/", calendar_views.reset_calendar, name="league-calendar-reset"),
]
