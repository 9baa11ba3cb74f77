from django.urls import include, path

from leagues.tournaments.pages import browsing, creating, hosting, playing

for_players = [
    path("", playing.tournament, name="tournament"),
]

for_the_host = [
    path("host/", hosting.controls, name="tournament-host"),
    path("log/", hosting.log, name="tournament-log"),
]

urlpatterns = [
    path("", browsing.tournaments, name="tournaments"),
    path("new/", creating.new_tournament, name="new-tournament"),
    path("<slug:tournament_id>/", include(for_players + for_the_host)),
]
