from django.urls import path

from games.replays import views
from games.replays.coach import views as coach

urlpatterns = [
    path("", views.browse, name="replays"),
    path("mine.jsonl", views.download_own, name="download-games"),
    path("coach/", coach.coach, name="coach"),
    path("coach/<int:drill_id>/", coach.drill, name="drill"),
    path("upload/", views.upload, name="upload"),
    path("upload/<slug:game_id>/", views.replay, {"uploaded": True}, name="upload-replay"),
    path("upload/<slug:game_id>/check/", views.check, {"uploaded": True}, name="upload-check"),
    path("upload/<slug:game_id>/record.json", views.download, {"uploaded": True}, name="upload-record"),
    path("upload/<slug:game_id>/review/", views.review, {"uploaded": True}, name="upload-review"),
    path("upload/<slug:game_id>/play/", views.play_from_here, {"uploaded": True}, name="upload-play"),
    path("<slug:game_id>/", views.replay, name="replay"),
    path("<slug:game_id>/check/", views.check, name="replay-check"),
    path("<slug:game_id>/review/", views.review, name="replay-review"),
    path("<slug:game_id>/play/", views.play_from_here, name="replay-play"),
    path("<slug:game_id>/record.json", views.download, name="replay-record"),
]
