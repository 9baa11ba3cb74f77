from django.urls import include, path

from leagues.tournaments.hall.pages.creating import new_hall
from leagues.tournaments.pages import browsing, creating, hosting, playing

for_players = [
    path("", playing.tournament, name="tournament"),
    path("step/", playing.step, name="tournament-step"),
    path("invitations/<slug:token>/", playing.invitation, name="tournament-invitation"),
    path("say/", playing.say, name="tournament-say"),
    path("speakers/", playing.speakers, name="tournament-speakers"),
    path("games/", playing.games, name="tournament-games"),
]

for_the_host = [
    path("host/", hosting.controls, name="tournament-host"),
    path("host/<slug:name>/", hosting.take_step, name="tournament-host-step"),
    path("host/<slug:name>/<int:pk>/", hosting.take_step, name="tournament-host-step"),
    path("log/", hosting.log, name="tournament-log"),
]

urlpatterns = [
    path("", browsing.tournaments, name="tournaments"),
    path("new/", creating.new_tournament, name="new-tournament"),
    path("new/hall/", new_hall, name="new-hall"),
    path("<slug:tournament_id>/", include(for_players + for_the_host)),
    path("<slug:tournament_id>/", include("leagues.tournaments.hall.pages.urls")),
]
