from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.players.accounts.identity import current_player
from games.replays.coach import drills
from games.replays.coach.progress import progress_of, to_review
from games.tables.board.scores import score_sheet, sides_of
from games.tables.wording.rules import describe, differences, table_title


@require_safe
@never_cache
def coach(request: HttpRequest) -> HttpResponse:
    if (player := current_player(request)) is None:
        return render(request, "coach/coach.html")
    context = {
        "progress": progress_of(player),
        "to_review": to_review(player),
        "next": drills.due(player).first(),
        "due": drills.due(player).count(),
        "coming_back": drills.drills_of(player).filter(due_at__gt=timezone.now()).count(),
        "put_right": drills.drills_of(player).filter(due_at=None).count(),
    }
    return render(request, "coach/coach.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def drill(request: HttpRequest, drill_id: int) -> HttpResponse:
    player = current_player(request)
    found = get_object_or_404(drills.drills_of(player).select_related("grade__seat"), pk=drill_id)
    if request.method == "POST":
        drills.answer(found, request.POST.get("action", ""))
        return redirect(request.path)
    assert player is not None
    question = drills.question_of(found)
    table, verdict = question.table._replace(suit_order=player.suit_order), drills.verdict_on(found, question)
    board = drills.fragments(table, is_open=verdict is None)
    context = {
        "drill": found,
        "question": question,
        "verdict": verdict,
        "next": drills.due(player).first(),
        "board": board | {"sheet": score_sheet(table, sides_of(table))},
        "seats": [fragment for name, fragment in board.items() if name.startswith("seat_")],
        "earlier": drills.earlier_tricks(table),
        "players": table.rules.players,
        "title": table_title(table.rules, table.terms, ""),
        "rules": describe(table.rules),
        "differences": differences(table.rules),
    }
    return render(request, "coach/drill.html", context)
