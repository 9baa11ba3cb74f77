from django.urls import path

from leagues.ranked.web import challenge_views, views

urlpatterns = [
    path("ranked/", views.ranked, name="ranked"),
    path("ranked/join", views.join, name="ranked-join"),
    path("ranked/cancel", views.cancel, name="ranked-cancel"),
    path("ranked/accept", views.accept, name="ranked-accept"),
    path("ranked/bots", views.play_bots, name="ranked-bots"),
    path("ranked/meanwhile", views.pass_the_time, name="ranked-meanwhile"),
    path("ranked/call", views.call, name="ranked-call"),
    path("ranked/activity", views.busy_hours, name="ranked-activity"),
    path("ranked/challenge/accept", views.accept_challenge, name="ranked-accept-challenge"),
    path("ranked/challenge/end", views.end_challenge, name="ranked-end-challenge"),
    path("friends/<int:player_id>/challenge/", challenge_views.challenge, name="challenge"),
    path("ranked/partner/invite", views.invite, name="ranked-invite"),
    path("ranked/partner/accept", views.accept_invitation, name="ranked-accept-invitation"),
    path("ranked/partner/decline", views.decline_invitation, name="ranked-decline-invitation"),
    path("ranked/partner/split", views.split_up, name="ranked-split"),
]
