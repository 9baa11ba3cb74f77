"""A hall game's score sheet, and sending its score as the result. Whoever has shown the table's card is at the game."""

from collections.abc import Mapping
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from games.live.refusals import BadRequest, Forbidden, Refused
from games.players.models import Player
from games.sheets import keeping
from games.sheets.models import Sheet
from leagues.pairing.states import Change, State, allows
from leagues.seasons.results.reports import Progress, Score, Side, read, score_to_answer, score_to_send
from leagues.tournaments import controls
from leagues.tournaments.changes import changing, log
from leagues.tournaments.hall import results
from leagues.tournaments.hall.directing import moving_on
from leagues.tournaments.models import Entry, Game, Outcome, Status, Tournament
from leagues.tournaments.queries import entries_of, unfinished
from leagues.tournaments.running.games import seated_in, tell_its_sheet

Entries = Mapping[int, Entry]


class Visitor(NamedTuple):
    """A browser that has shown a game's card. Only one that asked to keep the score has said which side it is on."""

    browser: str
    side: int | None = None
    player: Player | None = None


def game_at(tournament: Tournament, table_number: int) -> Game | None:
    return unfinished(tournament).filter(table_number=table_number).first()


def open_sheet(keeper: Player, tournament: Tournament, game_id: int, side: int, take_over: bool = False) -> Sheet:
    """The first to ask keeps it, and the others follow. Whoever it is taken over from can still write on it."""
    if side not in (0, 1):
        raise BadRequest(_("Choose which side you are on."))
    with changing(tournament):
        game, entries = _allowing(tournament, game_id, Change.REPORT), entries_of(tournament)
        if game.sheet is None:
            game.sheet = keeping.start(
                keeper,
                tournament.game_rules,
                _seated(game, entries),
                tournament.renege_penalty,
                is_penalty_fixed=True,
                event_label=tournament.name,
                event_url=tournament.get_absolute_url(),
                event_part_url=reverse("hall-sheet-part", args=[tournament.pk, game.pk]),
            )
            game.save(update_fields=["sheet"])
            _log(keeper, game, side, _("%(side)s started a score sheet for %(game)s."))
        elif take_over and not keeping.keeps(keeper, game.sheet):
            keeping.take_up(keeper, game.sheet, game.sheet.key)
            _log(keeper, game, side, _("%(side)s took over the score sheet of %(game)s."))
        return game.sheet


def send(visitor: Visitor | None, tournament: Tournament, game_id: int, shown: str) -> None:
    """`shown` is the stamp of the score that they saw. The same score twice is sent once."""
    if visitor is None or visitor.side is None:
        raise Forbidden(_("Scan the table's card first, and say which side you are on."))
    with changing(tournament):
        game = _allowing(tournament, game_id, Change.REPORT)
        score = score_to_send(visitor.player, game.sheet, shown)
        if score.winner is None and tournament.is_knockout:
            raise Refused(_("The scores are level, and a knockout needs a winner. Play on, or ask the director."))
        results.winner_of(tournament, results.Result(*score))
        if game.state == State.REPORTED and score == _sent(game):
            return
        game.report = {"points": score.points, "winner": score.winner, "side": visitor.side, "browser": visitor.browser}
        _move(game, State.REPORTED)
        text = _("%(side)s sent the result of %(game)s, from its sheet: %(score)s.")
        _log(visitor.player, game, visitor.side, text, score=_(" to ").join(map(str, score.points)))


def confirm(visitor: Visitor | None, tournament: Tournament, game_id: int, shown: str) -> None:
    """Its table is given to the next game at once."""
    with moving_on(tournament):
        game = _allowing(tournament, game_id, Change.CONFIRM)
        player, score = _answering(visitor, game), score_to_answer(_sent(game), shown)
        _log(player, game, 1 - game.report["side"], _("%(side)s confirmed the result of %(game)s."))
        results.record(player, tournament, game.pk, results.Result(*score))


def dispute(visitor: Visitor | None, tournament: Tournament, game_id: int, shown: str) -> None:
    """The report stays, for the director to see."""
    with changing(tournament):
        game = _allowing(tournament, game_id, Change.DISPUTE)
        player = _answering(visitor, game)
        score_to_answer(_sent(game), shown)
        _move(game, State.DISPUTED)
        _log(player, game, 1 - game.report["side"], _("%(side)s disputed the result of %(game)s."))


def follow_the_names(tournament: Tournament, entry_id: int) -> None:
    """An entry has been renamed. The sheets of its finished games keep those who played them."""
    for game in unfinished(tournament).exclude(sheet=None):
        if game.sheet_id and entry_id in game.meeting.entries:
            seated, side = _seated(game, entries_of(tournament)), int(entry_id in game.sides[1])
            keeping.reseat(game.sheet_id, {seat: seated[seat] for seat in tournament.game_rules.seats_of(side)})


def progress(visitor: Visitor | None, game: Game, entries: Entries) -> Progress:
    sheet, has_winner = game.sheet, game.state == State.FINAL and game.outcome != Outcome.VOID
    has_a_side = visitor is not None and visitor.side is not None
    return Progress(
        state=State(game.state),
        sides=sides_of(game, entries),
        on_sheet=read(sheet),
        result=Score(tuple(game.points), game.winner) if has_winner else _sent(game),
        sent_by=game.report["side"] if game.report else None,
        is_sender=has_a_side and sheet is not None and keeping.keeps(visitor and visitor.player, sheet),
        is_other_side=_is_other_side(visitor, game),
        needs_a_winner=game.tournament.is_knockout,
    )


def sides_of(game: Game, entries: Entries) -> list[Side]:
    return [
        Side(" & ".join(entries[pk].name for pk in side), " & ".join(_people(side, entries))) for side in game.sides
    ]


def _allowing(tournament: Tournament, game_id: int, change: Change) -> Game:
    if tournament.status == Status.CANCELLED:
        raise Refused(_("This tournament has been canceled."))
    game = controls.correctable(tournament, game_id, 0)
    if not allows(State(game.state), change):
        why: dict[str, str] = {
            State.FINAL: _("This game's result is in already."),
            State.DISPUTED: _("The result is disputed, and waits for the director."),
        }
        raise Refused(why.get(game.state, _("No result is waiting to be confirmed.")))
    return game


def _is_other_side(visitor: Visitor | None, game: Game) -> bool:
    if visitor is None or not game.report:
        return False
    return bool(visitor.browser != game.report.get("browser") and visitor.side != game.report["side"])


def _answering(visitor: Visitor | None, game: Game) -> Player | None:
    if visitor is None or not _is_other_side(visitor, game):
        raise Forbidden(_("That is for the other side to do, once they have scanned the table's card."))
    return visitor.player


def _sent(game: Game) -> Score | None:
    is_open = game.report and game.state != State.FINAL
    return Score(tuple(game.report["points"]), game.report["winner"]) if is_open else None


def _move(game: Game, state: State) -> None:
    game.state = state
    game.save(update_fields=["state", "report"])
    tell_its_sheet(game)


def _people(side: list[int], entries: Entries) -> list[str]:
    return [entrant.name for pk in side for entrant in entries[pk].entrants.all()]


def _seated(game: Game, entries: Entries) -> list[str]:
    return [entrant.name for entrant in seated_in(game, entries)]


def _log(actor: Player | None, game: Game, side: int, text: str, **values: str) -> None:
    entries = entries_of(game.tournament)
    values |= {"side": controls.side_name(game.sides[side], entries), "game": controls.title_of(game, entries)}
    log(actor, game.tournament, text % values)
