from django.urls import include, path

from games.friends import invitation_views, views

with_a_player = [
    path("ask/", views.button, {"step": views.ask}, name="friend-ask"),
    path("accept/", views.button, {"step": views.accept}, name="friend-accept"),
    path("decline/", views.button, {"step": views.decline}, name="friend-decline"),
    path("cancel/", views.button, {"step": views.cancel}, name="friend-cancel"),
    path("unfriend/", views.button, {"step": views.unfriend}, name="friend-unfriend"),
    path("play/", invitation_views.play, name="friend-play"),
]

urlpatterns = [
    path("friends/", views.friends, name="friends"),
    path("friends/<int:player_id>/", include(with_a_player)),
    path("tables/<slug:table_id>/invitations/", invitation_views.table_invitations, name="table-invitations"),
    path("tables/<slug:table_id>/invitations/<int:player_id>/", invitation_views.invite, name="table-invite"),
    path("tables/<slug:table_id>/challenge/", invitation_views.answer_challenge, name="table-challenge"),
    path("tables/<slug:table_id>/challenge/withdraw/", invitation_views.withdraw_challenge, name="challenge-withdraw"),
]
