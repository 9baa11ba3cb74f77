from django.urls import include, path

from games.tables.web import commands, people_views, views

at_a_table = [
    path("", views.table, name="table"),
    path("move/", commands.move, name="table-move"),
    path("sit/<int:seat>/", commands.sit, name="table-sit"),
    path("start/", commands.start, name="table-start"),
    path("leave/", commands.leave, name="table-leave"),
    path("take-back/", commands.take_back, name="table-take-back"),
    path("resign/", commands.resign, name="table-resign"),
    path("play-on/", commands.play_on, name="table-play-on"),
    path("claim/", commands.claim, name="table-claim"),
    path("rematch/", commands.rematch, name="table-rematch"),
    path("next-hand/", commands.next_hand, name="table-next-hand"),
    path("seats/", people_views.people, name="table-seats"),
    path("hint/", commands.hint, name="table-hint"),
    path("always-look/", commands.always_look, name="table-always-look"),
]

urlpatterns = [
    path("play/", views.play_now, name="play-now"),
    path("learn/", views.learn, name="learn"),
    path("how-to-play/", views.how_to_play, name="how-to-play"),
    path("settings/rules/", views.saved_rules, name="saved-rules"),
    path("settings/rules/<int:pk>/delete/", views.delete_saved_rules, name="delete-saved-rules"),
    path("tables/new/", views.new_table, name="new-table"),
    path("tables/<slug:table_id>/", include(at_a_table)),
]
