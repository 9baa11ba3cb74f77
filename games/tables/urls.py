from django.urls import include, path

from games.tables.web import code_views, commands, guest_seat_views, house_rules_views, people_views, views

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
    path("code/", code_views.show_code, name="table-code"),
    path("hint/", commands.hint, name="table-hint"),
    path("undo/", commands.undo, name="table-undo"),
    path("the-rest/", commands.take_the_rest, name="table-the-rest"),
    path("always-look/", commands.always_look, name="table-always-look"),
    path("continue/", guest_seat_views.show_link, name="table-continue"),
    path("ask/<int:seat>/", guest_seat_views.ask, name="table-ask"),
    path("asking/", guest_seat_views.wait_for_answer, name="table-asking"),
    path("stop-asking/", guest_seat_views.stop_asking, name="table-stop-asking"),
    path("reclaim/", guest_seat_views.reclaim, name="table-reclaim"),
    path("hand-over/<int:asker_id>/", guest_seat_views.hand_over, name="table-hand-over"),
    path("decline/<int:asker_id>/", guest_seat_views.decline, name="table-decline"),
]

urlpatterns = [
    path("play/", views.play_now, name="play-now"),
    path("join/", code_views.join, name="join"),
    path("learn/", views.learn, name="learn"),
    path("how-to-play/", views.how_to_play, name="how-to-play"),
    path("house-rules/", house_rules_views.questions, name="family-questions"),
    path("house-rules/<path:code>/", house_rules_views.linked_rules, name="house-rules"),
    path("settings/rules/", views.saved_rules, name="saved-rules"),
    path("settings/rules/<int:pk>/delete/", views.delete_saved_rules, name="delete-saved-rules"),
    path("tables/new/", views.new_table, name="new-table"),
    path("tables/<slug:table_id>/", include(at_a_table)),
    # Not under the table's address, so that nobody takes it for the invitation.
    path("private-seat/<slug:key>/<slug:table_id>/", guest_seat_views.private_link, name="private-seat"),
]
