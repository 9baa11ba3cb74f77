from django.urls import path

from leagues.tournaments.hall.pages import desk, printing, scoring, sign_up, table, wall

for_the_director = [
    path("desk/", desk.desk, name="hall-desk"),
    path("sign-up-sheet/", sign_up.sign_up_sheet, name="hall-sign-up-sheet"),
    path("desk/<slug:name>/", desk.take_step, name="hall-step"),
    path("desk/<slug:name>/<int:pk>/", desk.take_step, name="hall-step"),
]

for_results = [
    path("results/", scoring.results, name="hall-results"),
    path("volunteers/<slug:key>/", scoring.results, name="hall-results"),
    path("results/<slug:name>/<int:pk>/", scoring.correct, name="hall-correction"),
    path("volunteers/<slug:key>/<slug:name>/<int:pk>/", scoring.correct, name="hall-correction"),
]

for_the_room = [
    path("wall/", wall.wall, name="hall-wall"),
]

for_paper = [
    path("print/<slug:what>/", printing.printed, name="hall-print"),
    path("results.csv", printing.results_csv, name="tournament-csv"),
]

for_a_table = [
    path("tables/<int:number>/<slug:key>/", table.table, name="hall-table"),
    path("sheet-results/<int:game_id>/", table.sheet_part, name="hall-sheet-part"),
]

urlpatterns = for_the_director + for_results + for_the_room + for_paper + for_a_table
