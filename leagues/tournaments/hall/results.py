"""A hall's results, as the director or a volunteer enters them. Only changing one takes a reason."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.ending import leader
from games.live.refusals import BadRequest, Refused
from games.tables.board.scores import with_minus_sign
from leagues.pairing.events import Format, misplaced
from leagues.pairing.states import State
from leagues.seasons.results.recording import check_score
from leagues.tournaments import controls
from leagues.tournaments.changes import log
from leagues.tournaments.hall.directing import Official, Volunteer, moving_on, require_official
from leagues.tournaments.models import Game, Outcome, Status, Tournament
from leagues.tournaments.queries import entries_of, event_of, unfinished
from leagues.tournaments.running.games import settle, tell_its_sheet

_STILL_SEATED = timedelta(minutes=10)


class Result(NamedTuple):
    """A score, a winning side, or both. Level points and no winner are a tie."""

    points: Sequence[int] = ()
    winner: int | None = None


def enter_round(official: Official, tournament: Tournament, results: Mapping[int, Result]) -> dict[int, Refused]:
    """By game. Those that are sound are stored, and it returns why each of the others was not."""
    refusals = {}
    with moving_on(tournament):
        require_official(official, tournament)
        for game_id, result in results.items():
            try:
                with transaction.atomic():
                    record(official, tournament, game_id, result)
            except Refused as refusal:
                refusals[game_id] = refusal
    return refusals


def change(
    official: Official, tournament: Tournament, game_id: int, result: Result, reason: str, undoing: Collection[int] = ()
) -> None:
    """It raises `controls.Unconfirmed` until `undoing` has the ids of the later games that it wipes out."""
    with moving_on(tournament):
        require_official(official, tournament)
        record(official, tournament, game_id, result, reason, undoing)


def record(
    actor: Official | None,
    tournament: Tournament,
    game_id: int,
    result: Result,
    reason: str = "",
    undoing: Collection[int] = (),
) -> None:
    """With the lock held. The same result again is no change, and nor is the score of a game whose winner is in."""
    winner = winner_of(tournament, result)
    game, undone = controls.correctable(tournament, game_id, winner), []
    is_agreed = game.outcome == Outcome.PLAYED and game.winner == winner
    if is_agreed and list(result.points) in ([], game.points):
        return
    if game.state == State.FINAL and not (is_agreed and not game.points):
        if not reason:
            raise Refused(_("This game has another result already. To change it, give a reason."))
        undone = controls.undone_by(tournament, game, winner)
        controls.check_undoing(tournament, undone, undoing)
    settle(game, Outcome.PLAYED, winner, result.points)
    entries = entries_of(tournament)
    names = [controls.side_name(side, entries) for side in game.sides]
    _log(actor, tournament, " ".join([_in_words(game, names), *controls.wipe_out(undone, entries)]), reason)
    controls.look_again_at_the_end(tournament)


def winner_of(tournament: Tournament, result: Result) -> int | None:
    """Or a refusal, for a result that cannot be."""
    if len(result.points) not in (0, 2) or result.winner not in ((None, 0, 1) if result.points else (0, 1)):
        raise BadRequest(_("Give both sides' scores, or choose the winner."))
    if not result.points:
        return result.winner
    check_score(tournament.game_rules, *result)
    winner = leader(result.points) if result.winner is None else result.winner
    if winner is None and tournament.is_knockout:
        raise BadRequest(_("The scores are level, and a knockout needs a winner. Choose one."))
    return winner


def reopen(
    official: Official, tournament: Tournament, game_id: int, reason: str, undoing: Collection[int] = ()
) -> None:
    """For a game that is still to be played out, as when another table's result was entered for it."""
    with moving_on(tournament):
        require_official(official, tournament)
        game = controls.correctable(tournament, game_id, 0)
        if game.state != State.FINAL:
            return
        if not reason:
            raise BadRequest(_("Give a reason."))
        if tournament.closes and tournament.status == Status.FINISHED:
            raise Refused(_("The arena has closed. Its results can be changed, but no game can be played."))
        if event_of(tournament).out.intersection(game.meeting.entries):
            raise Refused(_("One of its sides is marked a no-show. Bring them back first."))
        undone = _drawn_since(tournament, game)
        controls.check_undoing(tournament, [it for it in undone if it.outcome != Outcome.BYE], undoing)
        entries = entries_of(tournament)
        undid = controls.wipe_out(undone, entries)
        _find_it_a_table(tournament, game)
        game.state, game.outcome, game.winner, game.ended_at = State.DUE, "", None, None
        game.points, game.absent, game.report = [], [], None
        game.save()
        tell_its_sheet(game)
        text = _("Reopened %(game)s.") % {"game": controls.title_of(game, entries)}
        _log(official, tournament, " ".join([text, *undid]), reason)
        controls.look_again_at_the_end(tournament)


def leave_unfinished(official: Official, tournament: Tournament, game_id: int) -> None:
    """An arena's game that was not over at the bell. It does not count."""
    with moving_on(tournament):
        require_official(official, tournament)
        if not tournament.has_closed:
            raise Refused(_("Only a game that outlasts an arena is left unfinished."))
        if game := unfinished(tournament).filter(pk=game_id).first():
            settle(game, Outcome.VOID)
            text = _("%(game)s was not finished.") % {"game": controls.title_of(game, entries_of(tournament))}
            _log(official, tournament, text)


def _find_it_a_table(tournament: Tournament, game: Game) -> None:
    """Soon after, it is still at its table, and whoever was sent there has found it taken. Later it waits its turn."""
    sent_there = unfinished(tournament).filter(table_number=game.table_number)
    is_recent = game.ended_at is not None and timezone.now() - game.ended_at < _STILL_SEATED
    if game.table_number and is_recent and not sent_there.exclude(sheet=None).exists():
        sent_there.update(table_number=None, deadline=None)
    else:
        game.table_number = game.deadline = None


def _drawn_since(tournament: Tournament, game: Game) -> list[Game]:
    """The games that could not have been drawn while this one was unfinished."""
    if tournament.is_knockout:
        event = event_of(tournament)
        without = replace(event, meetings=tuple(it for it in event.meetings if it.key != game.key))
        return list(tournament.games.filter(key__in=[it.key for it in misplaced(without)]))
    if tournament.format == Format.ARENA:
        later = [it for it in unfinished(tournament) if set(it.meeting.entries) & set(game.meeting.entries)]
    else:
        later = list(tournament.games.filter(round__gt=game.round))
    if any(it.outcome == Outcome.PLAYED for it in later):
        raise Refused(_("A later round has been played. Change this game's result instead."))
    return later


def _log(actor: Official | None, tournament: Tournament, text: str, reason: str = "") -> None:
    if isinstance(actor, Volunteer):
        log(None, tournament, _("By a volunteer: %(step)s") % {"step": text}, reason)
    else:
        log(actor, tournament, text, reason)


def _in_words(game: Game, names: Sequence[str]) -> str:
    first = game.winner or 0
    text = _("%(one)s tied %(other)s") if game.winner is None else _("%(one)s beat %(other)s")
    text %= {"one": names[first], "other": names[1 - first]}
    if not game.points:
        return f"{text}."
    ours, theirs = (with_minus_sign(game.points[side]) for side in (first, 1 - first))
    return _("%(result)s, %(ours)s to %(theirs)s.") % {"result": text, "ours": ours, "theirs": theirs}
