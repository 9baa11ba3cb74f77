"""A missed position, set again from its player's seat."""

from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine import Bid, Play, parse_action
from games.live.fragments import Fragment
from games.live.refusals import BadRequest
from games.players.models import Player
from games.replays.models import Drill
from games.replays.review.findings import Finding
from games.replays.review.report import Mistake, in_words
from games.replays.review.work import findings_of, review_of
from games.replays.sources import Source, find_source
from games.replays.timeline import game_before
from games.tables.board import bidding, cards, panels, scores, seats
from games.tables.board.table_view import TableView, replay_view
from games.tables.wording.cards import action_name

COMES_BACK_AFTER = timedelta(hours=20)  # tomorrow, even for someone who comes a little earlier


class Question(NamedTuple):
    source: Source
    finding: Finding
    table: TableView
    mistake: Mistake


class Verdict(NamedTuple):
    is_right: bool
    answer: str  # empty if it was the expert's or the game's, which are named anyway


def drills_of(player: Player | None) -> QuerySet[Drill]:
    return Drill.objects.filter(grade__seat__player=player) if player else Drill.objects.none()


def due(player: Player | None) -> QuerySet[Drill]:
    """Those that have been missed most come first, and then the dearest."""
    return drills_of(player).filter(due_at__lte=timezone.now()).order_by("-misses", "-cost", "pk")


def question_of(drill: Drill) -> Question:
    seat = drill.grade.seat
    source = find_source(seat.table_id, uploaded=False, viewer_id=seat.player_id)
    moments = source.moments()
    finding = next(finding for finding in findings_of(review_of(source)) if finding.at == drill.at)
    state = replace(moments[drill.at].state, game=game_before(moments, drill.at))
    table = replay_view(state, seat.number)._replace(is_replay=False)
    return Question(source, finding, table, in_words(moments, finding, seat.number))


def answer(drill: Drill, text: str) -> None:
    """Only the first answer counts, until the drill is due again."""
    question = question_of(drill)
    if text not in (str(action) for action in question.table.game.legal if isinstance(action, Bid | Play)):
        raise BadRequest(_("Choose one of the cards or bids that this position allows."))
    now = timezone.now()
    if_due = Drill.objects.filter(pk=drill.pk, due_at__lte=now)
    if text in question.finding.answers:
        if_due.update(answer=text, due_at=None)
    else:
        if_due.update(answer=text, due_at=now + COMES_BACK_AFTER, misses=F("misses") + 1)


def verdict_on(drill: Drill, question: Question) -> Verdict | None:
    if drill.is_due:
        return None
    is_named = drill.answer in (question.finding.better, str(question.source.moments()[drill.at].action))
    return Verdict(drill.due_at is None, "" if is_named else action_name(parse_action(drill.answer)))


def fragments(table: TableView, is_open: bool) -> dict[str, Fragment]:
    """The table as its player saw it. Unless the question `is_open`, nothing on it can be pressed."""
    if not is_open:
        table = table._replace(game=replace(table.game, legal=()))
    pad = bidding.bidding_panel(table)
    page: dict[str, Fragment] = {
        "scoreboard": scores.scoreboard(table, scores.sides_of(table)),
        "trick": cards.trick(table),
        "panel": replace(pad, may_call_misdeal=False) if isinstance(pad, bidding.Bidding) else panels.NoPanel(),
        "spotlight": seats.spotlight(table),
        "hand": cards.held_cards(table),
    }
    if is_open:
        page["prompt"] = seats.prompt(table)
    for number in range(table.rules.players):
        page[f"seat_fan_{number}"] = cards.fan(table, number)
        page[f"seat_plate_{number}"] = seats.plate(table, number)
    return page


def earlier_tricks(table: TableView) -> list[cards.LastTrick]:
    """At the table the player had watched these go by."""
    view, players = table.game, table.rules.players
    ends = range(players, len(view.plays) + 1, players)
    return [cards.last_trick(table._replace(game=replace(view, plays=view.plays[:end]))) for end in ends]
