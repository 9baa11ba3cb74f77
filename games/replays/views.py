import json

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import HttpResponseClientRefresh

from games.engine.records.proof import is_practice, verify
from games.engine.records.record import BadRecord
from games.live.htmx import HtmxRequest
from games.live.refusals import BadRequest, Forbidden, NotFound, Refused
from games.players.accounts.export import in_batches
from games.players.accounts.identity import account_holder, current_player, player_or_new_guest
from games.players.web.downloads import Download
from games.players.web.throttling import rate_limited
from games.replays import practice, uploads, viewer
from games.replays.browsing import PAGE_SIZE, Bookmark, Filters
from games.replays.chart import chart
from games.replays.review.report import note, report
from games.replays.review.work import ask_for_review, findings_of, review_of
from games.replays.shuffle import shuffle_of
from games.replays.sources import find_source
from games.replays.timeline import stops
from games.tables.board.scores import score_sheet, sides_of
from games.tables.models import Table
from games.tables.play.opening import DEFAULT_BOT
from games.tables.storage.log import record_of
from games.tables.storage.secrecy import released
from games.tables.web.lobby import finished_games
from games.tables.wording.rules import BOT_LEVELS, describe, differences, table_title


@require_safe
def browse(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    filters = Filters(request.GET, player)
    games = finished_games(filters.games()[: PAGE_SIZE + 1], player) if filters.is_valid() else []
    older = Bookmark.after(games[PAGE_SIZE - 1]) if len(games) > PAGE_SIZE else None
    context = {"filters": filters, "games": games[:PAGE_SIZE], "older": older}
    return render(request, "replays/browse.html", context)


@require_safe
@vary_on_headers("HX-Request")
@never_cache
def replay(request: HtmxRequest, game_id: str, uploaded: bool = False) -> HttpResponse:
    player = current_player(request)
    source = find_source(game_id, uploaded, player.pk if player else None)
    moments = source.moments()
    if not moments:
        raise NotFound(_("This table closed before its first deal, so there is nothing to replay."))
    last = moments[-1].state
    at = _number(request, "at", len(moments) - 1) or 0
    chosen_seat = _number(request, "seat", last.rules.players - 1)
    own_seat = source.own_seat
    seat = (own_seat or 0) if chosen_seat is None else chosen_seat
    board = viewer.fragments(moments[at], seat, face_up=chosen_seat is None)
    board["offer"] = note(moments, findings_of(review_of(source)), at, chosen_seat, own_seat)
    if source.is_held:
        del board["play_button"]
    if request.htmx:
        return HttpResponse("".join(map(str, board.values())))

    table = moments[-1].view(seat)
    context = {
        "source": source,
        "table": table,
        "board": board | {"sheet": score_sheet(table, sides_of(table))},
        "seats": [fragment for name, fragment in board.items() if name.startswith("seat_")],
        "chart": chart(last.game, sides_of(table)) or "",
        "title": table_title(last.rules, last.terms, "" if own_seat is None else last.rules_name),
        "rules": describe(last.rules),
        "differences": differences(last.rules),
        "at": at,
        "last": len(moments) - 1,
        "stops": json.dumps(stops(moments)),
        "chosen_seat": chosen_seat,
        "levels": BOT_LEVELS,
        "default_level": DEFAULT_BOT,
    }
    return render(request, "replays/replay.html", context)


@rate_limited("reviews", "reviews-address")
@require_http_methods(["GET", "HEAD", "POST"])
@vary_on_headers("HX-Request")
@never_cache
def review(request: HtmxRequest, game_id: str, uploaded: bool = False) -> HttpResponse:
    player = current_player(request)
    source = find_source(game_id, uploaded, player.pk if player else None)
    if request.method == "POST":
        try:
            ask_for_review(source)
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(source.url)
        return redirect(request.path)
    found = review_of(source)
    context: dict[str, object] = {"source": source, "review": found}
    if request.htmx:
        if found and not found.finished_at:
            return render(request, "replays/review_progress.html", context)
        return HttpResponseClientRefresh()
    if found and found.finished_at:
        moments = source.moments()
        last = moments[-1].state
        only = _number(request, "seat", last.rules.players - 1)
        own_seat = source.own_seat
        seat = (own_seat or 0) if only is None else only
        context |= {"report": report(moments, findings_of(found), seat, only, own_seat), "only": only}
        context["is_own_game"] = own_seat is not None
    return render(request, "replays/review.html", context)


class PracticeForm(forms.Form):
    at = forms.IntegerField()
    seat = forms.IntegerField()
    level = forms.ChoiceField(choices=BOT_LEVELS, required=False)


@rate_limited("tables-address")
@require_POST
def play_from_here(request: HttpRequest, game_id: str, uploaded: bool = False) -> HttpResponse:
    source, form = find_source(game_id, uploaded), PracticeForm(request.POST)
    if not form.is_valid():
        raise BadRequest(_("Choose a moment, a seat and one of the bots' levels."))
    at, seat, level = form.cleaned_data["at"], form.cleaned_data["seat"], form.cleaned_data["level"] or DEFAULT_BOT
    moments = source.moments()
    try:
        practice.check_position(moments, at, seat)  # before a guest is made
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(f"{source.url}?at={at}")
    return redirect("table", practice.play_from(moments, at, player_or_new_guest(request), seat, level).id)


@require_safe
def check(request: HttpRequest, game_id: str, uploaded: bool = False) -> HttpResponse:
    source = find_source(game_id, uploaded)
    record = source.record()
    try:
        context = {"deals": verify(record), "proof": record["proof"], "hands": record["hands"]}
        context["shuffle"] = shuffle_of(source, current_player(request))
    except BadRecord as error:
        context = {"fault": uploads.in_words(error), "unproved": record.get("proof") is None}
        context["is_practice"] = is_practice(record)
    return render(request, "replays/check.html", {"source": source, **context})


@require_safe
def download(request: HttpRequest, game_id: str, uploaded: bool = False) -> HttpResponse:
    source = find_source(game_id, uploaded)
    headers = {"Content-Disposition": f'attachment; filename="spades-{source.id}.json"'}
    return JsonResponse(source.record(), json_dumps_params={"indent": 1}, headers=headers)


@rate_limited("downloads", "downloads-address", methods=("GET", "HEAD"))
@require_safe
def download_own(request: HttpRequest) -> Download:
    if (player := account_holder(request)) is None:
        raise Forbidden(_("This browser has played no games. Log in first."))
    tables = released(Table.objects.filter(seats__player=player, started_at__isnull=False)).order_by("ended_at")
    lines = (json.dumps(record_of(table)) + "\n" for table in in_batches(tables))
    return Download(request, lines, "spades-games.jsonl", "application/jsonl")


class UploadForm(forms.Form):
    file = forms.FileField(label=_("Record"), help_text=_("A JSON game record of up to 1 MB, nested up to 20 deep."))
    number = forms.IntegerField(
        label=_("Which record, if the file has several"), initial=1, min_value=1, max_value=10**6, required=False
    )


@rate_limited("uploads", "uploads-address")
@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        try:
            content = form.cleaned_data["file"].read(uploads.LARGEST_FILE + 1)
            return redirect("upload-replay", uploads.store_upload(content, form.cleaned_data["number"] or 1).pk)
        except Refused as refusal:
            form.add_error("file", str(refusal))
    return render(request, "replays/upload.html", {"form": form})


def _number(request: HttpRequest, name: str, most: int) -> int | None:
    text = request.GET.get(name, "")
    return min(int(text[:9]), most) if text.isascii() and text.isdecimal() else None
