"""Finding house rules by answering questions or by opening a link, and then playing, saving or changing them."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.engine import Rules
from games.players.accounts.identity import current_player, player_named
from games.players.web.throttling import rate_limited
from games.tables.choosing import usual
from games.tables.choosing.links import read_link, rules_link
from games.tables.choosing.questions import QUESTIONS, Answer, Question, next_question, read_answers, rules_from
from games.tables.choosing.saved import save_rules
from games.tables.choosing.summary import summary, top_cards
from games.tables.web.forms import UseRulesForm
from games.tables.web.rules_form import initial_for
from games.tables.wording.rules import describe


@rate_limited("tables-address")
@require_http_methods(["GET", "HEAD", "POST"])
def questions(request: HttpRequest) -> HttpResponse:
    """The answers so far are in the address, so nothing is stored and Back works."""
    given = read_answers(request.GET)
    if question := next_question(given, request.GET.get("ask")):
        return render(request, "choosing/question.html", _asking(question, given))
    answers = [(question.text, given[question.key], _address(given, question)) for question in QUESTIONS]
    return _offer(request, "choosing/answered.html", rules_from(given), "", {"answers": answers})


@rate_limited("tables-address")
@require_http_methods(["GET", "HEAD", "POST"])
def linked_rules(request: HttpRequest, code: str) -> HttpResponse:
    rules, name = read_link(code)
    context = {"title": usual.Usual(rules, name).title, "sentences": describe(rules)}
    return _offer(request, "choosing/linked.html", rules, name, context)


def _asking(question: Question, given: Mapping[str, Answer]) -> dict[str, Any]:
    at = QUESTIONS.index(question)
    choices = [(answer, {**given, question.key: answer}) for answer in question.offered(given)]
    return {
        "question": question,
        "number": at + 1,
        "count": len(QUESTIONS),
        "given": given.get(question.key),
        "answers": [(answer, _address(then), _address(then, question)) for answer, then in choices],
        "back": _address(given, QUESTIONS[at - 1]) if at else reverse("home"),
    }


def _address(given: Mapping[str, Answer], ask: Question | None = None) -> str:
    query = {key: answer.key for key, answer in given.items()} | ({"ask": ask.key} if ask else {})
    return f"{reverse('family-questions')}?{urlencode(query)}"


def _offer(request: HttpRequest, template: str, rules: Rules, name: str, context: dict[str, Any]) -> HttpResponse:
    player = current_player(request)
    bot = usual.usual_game(player).bot
    sent = request.POST if request.method == "POST" else None
    form = UseRulesForm(sent, player=player, rules=rules, sent_as=name, initial={"bot": bot})
    if form.is_valid():
        return _use(request, form, usual.Usual(rules, form.cleaned_data["rules_name"], form.cleaned_data["bot"] or bot))
    link = request.build_absolute_uri(rules_link(rules, name))
    shown = {"form": form, "summary": summary(rules), "cards": top_cards(rules), "link": link}
    return render(request, template, context | shown)


def _use(request: HttpRequest, form: UseRulesForm, game: usual.Usual) -> HttpResponse:
    action, own_name = form.cleaned_data["do"], form.cleaned_data.get("name") or None
    if action == "tune":
        typed = {key: value for key, value in {"save_as": game.name, "name": own_name}.items() if value}
        return redirect(f"{reverse('new-table')}?{urlencode(initial_for(game.rules) | typed)}#house-rules")
    if action == "score":
        return redirect(f"{reverse('new-sheet')}?{urlencode(initial_for(game.rules) | {'save_as': game.name})}")
    player = player_named(request, own_name)
    if form.saves():
        save_rules(player, game.name, game.rules)
    if action == "save":
        usual.remember(player, game)
        messages.success(request, _("Saved. “Play now” deals this game from now on."))
        return redirect(game.link)
    start = usual.wait_for_friends if action == "table" else usual.play_bots
    return redirect("table", start(player, game).id)
