from django.urls import include, path

from games.sheets.web import changing_views, keeper_views, sheet_views, starting_views

on_a_sheet = [
    path("", sheet_views.sheet_page, name="sheet"),
    path("rows/<int:position>/", changing_views.correct, name="sheet-correct"),
    path("rows/<int:position>/remove/", changing_views.set_removed, {"removed": True}, name="sheet-remove"),
    path("rows/<int:position>/put-back/", changing_views.set_removed, {"removed": False}, name="sheet-put-back"),
    path("adjust/", changing_views.adjust, name="sheet-adjust"),
    path("dealer/", changing_views.choose_dealer, name="sheet-dealer"),
    path("edit/", changing_views.amend, name="sheet-edit"),
    path("again/", starting_views.play_again, name="sheet-again"),
    path("delete/", keeper_views.give_up, name="sheet-delete"),
    path("keepers/", keeper_views.keepers, name="sheet-keepers"),
    path("keep/<slug:key>/", keeper_views.take_up, name="sheet-key"),
]
urlpatterns = [
    path("", starting_views.new_sheet, name="new-sheet"),
    path("<slug:sheet_id>/", include(on_a_sheet)),
]
