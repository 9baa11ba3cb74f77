from django.urls import path

from leagues.ratings.web import views

urlpatterns = [
    path("leaderboards/", views.leaderboard, name="leaderboards"),
    path("leaderboards/<slug:slug>/", views.leaderboard, name="leaderboard"),
    path("members/<str:username>/", views.profile, name="profile"),
    path("rated/<slug:table_id>/", views.rated_game, name="rated-game"),
]
