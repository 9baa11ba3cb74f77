"""How a fixture gets its result: from its table, from the players, or from an organiser."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from games.engine import Rules
from games.engine.ending import can_win_from_behind, leader
from games.live.refusals import BadRequest, Forbidden, Refused
from games.players.models import Player
from games.tables.models import LIVE, Reason, Status
from games.tables.play.ending import adjudicate
from games.tables.state import TableState
from games.tables.storage.store import load
from leagues.pairing.states import Change
from leagues.seasons.changes import changing, log, tell_fixture, tell_organisers
from leagues.seasons.models import Entry, Fixture, Format, Outcome, RoundStatus, SeasonStatus
from leagues.seasons.schedule import honours
from leagues.seasons.schedule.arranging import own_open_place
from leagues.seasons.schedule.drafting import redraft
from leagues.seasons.schedule.rounds import can_reopen, close_if_complete, reopen
from leagues.seasons.verdicts import Verdict, announce, before_the_last, give, hidden_winner, marked_score, require

LARGEST_SCORE = 100_000


def record_finished_tables(table_id: str | None = None) -> None:
    """Record one table's result, or all those that are waiting. It is safe to call twice."""
    waiting = Fixture.objects.filter(outcome=Outcome.PENDING, table__isnull=False).exclude(table__status__in=LIVE)
    for fixture in waiting.filter(table=table_id) if table_id else waiting:
        with changing(fixture):
            if fixture.allows(Change.FINISH) and fixture.table_id:
                record_table(fixture, load(fixture.table_id))


def record_table(fixture: Fixture, state: TableState) -> None:
    _settle(None, fixture, Change.FINISH, _verdict_at(fixture, state), "")


def report(player: Player, fixture: Fixture, points: Sequence[int], winner: int | None = None) -> None:
    """Enter the score of a game played with real cards. It counts once the other side confirms it.

    Here and below, `winner` is needed only if the points do not show who won, as after a Boston.
    """
    with changing(fixture):
        place = own_open_place(fixture, player, Change.REPORT)
        _check_points(fixture, points, winner)
        winner = hidden_winner(points, winner)
        give(fixture, Change.REPORT, Verdict(reported=list(points), reported_by_id=place.pk, reported_winner=winner))
        text = _("Entered %(score)s, played with real cards.") % {"score": marked_score(fixture, points, winner)}
        log(player, fixture, text)
        tell_fixture(
            fixture, _("%(name)s entered a result. Please confirm it.") % {"name": player.marked}, player, email=True
        )


def confirm(player: Player, fixture: Fixture, points: Sequence[int], winner: int | None = None) -> None:
    """`points` and `winner` are what the player was shown, in case it has been entered again since."""
    with changing(fixture):
        _report_to_answer(player, fixture, Change.CONFIRM, points, winner)
        reason = _("Confirmed the result that the other side entered.")
        _settle(player, fixture, Change.CONFIRM, _entered(points, winner), reason)


def dispute(
    player: Player, fixture: Fixture, reason: str, shown: Sequence[int] | None = None, winner: int | None = None
) -> None:
    with changing(fixture):
        points = _report_to_answer(player, fixture, Change.DISPUTE, shown, winner)
        text = _("The result %(score)s is disputed.") % {
            "score": marked_score(fixture, points, fixture.reported_winner)
        }
        give(fixture, Change.DISPUTE, Verdict(is_disputed=True))
        log(player, fixture, text, reason)
        tell_fixture(fixture, text, player)
        tell_organisers(fixture, text)


def correct(actor: Player, fixture: Fixture, points: Sequence[int], reason: str, winner: int | None = None) -> None:
    with changing(fixture):
        _check_points(fixture, points, winner)
        _overrule(actor, fixture, Change.RULE, _entered(points, winner), reason)


def forfeit(actor: Player, fixture: Fixture, entries: Collection[Entry], reason: str, claimed: bool = False) -> None:
    """`claimed`: it rests on a player's word, not an organiser's."""
    with changing(fixture):
        if not entries or not set(entries) <= {place.entry for place in fixture.places.all()}:
            raise BadRequest(_("Choose who forfeits."))
        verdict = Verdict(Outcome.FORFEIT, forfeited=sorted({entry.pk for entry in entries}))
        _overrule(actor, fixture, Change.NO_SHOW if claimed else Change.RULE, verdict, reason)


def void(actor: Player, fixture: Fixture, reason: str) -> None:
    """The fixture counts for nobody."""
    with changing(fixture):
        _overrule(actor, fixture, Change.RULE, Verdict(Outcome.VOID), reason)


def restore(actor: Player, fixture: Fixture, reason: str, changes: int | None = None) -> None:
    """Undo the last ruling, claim or confirmation. `changes` is how many there were when the organiser looked."""
    with changing(fixture):
        if changes not in (None, len(fixture.superseded)):
            raise Refused(_("The result has changed since you looked. Check it again."))
        verdict = verdict_to_restore(fixture)
        if verdict.outcome == Outcome.PENDING and fixture.round.status == RoundStatus.CLOSED:
            reopen(actor, fixture.round)
            fixture.refresh_from_db()
        _settle(actor, fixture, Change.UNDO, verdict, reason)


def verdict_to_restore(fixture: Fixture) -> Verdict:
    """Or a refusal that says why nothing can be undone."""
    _require_open_to_rulings(fixture)
    require(fixture, Change.UNDO)
    verdict = before_the_last(fixture)
    if verdict.outcome != Outcome.PENDING:
        return verdict
    state = load(fixture.table_id) if fixture.table_id else None
    if state and state.status == Status.FINISHED:
        return _verdict_at(fixture, state)
    if state or not (fixture.round.status == RoundStatus.OPEN or (fixture.superseded and can_reopen(fixture.round))):
        never = _("A match is never dealt again, nor played once the season has moved on from its round.")
        if fixture.round.is_duplicate:
            raise Refused(f"{never} {_('In duplicate it can now only be forfeited or void.')}")
        raise Refused(f"{never} {_('Enter a result.')}")
    if not (verdict.is_disputed or verdict.reported) and any(
        place.entry.is_withdrawn for place in fixture.places.all()
    ):
        raise Refused(_("One of this match's entries has withdrawn."))
    return verdict


def _verdict_at(fixture: Fixture, state: TableState) -> Verdict:
    if state.status == Status.ABORTED:
        return Verdict(Outcome.VOID)
    if state.reason == Reason.FORFEIT or (fixture.round.is_duplicate and state.game.outcome is None):
        losers = {place.entry_id for place in fixture.places.all() if place.side != state.winner}
        return Verdict(Outcome.FORFEIT, forfeited=sorted(losers))
    if fixture.round.is_duplicate:
        fixture.margins = [hand.sides[0].points - hand.sides[1].points for hand in state.game.sheet]
    return Verdict(Outcome.PLAYED, list(state.game.standing.totals), state.winner)


def _entered(points: Sequence[int], winner: int | None) -> Verdict:
    return Verdict(Outcome.ENTERED, list(points), leader(points) if winner is None else winner)


def _report_to_answer(
    player: Player, fixture: Fixture, change: Change, shown: Sequence[int] | None, winner: int | None
) -> list[int]:
    place = own_open_place(fixture, player, change)
    if fixture.reported_by and fixture.reported_by.side == place.side:
        raise Forbidden(_("That is for the other side to do."))
    if shown is not None and (
        list(shown) != fixture.reported or hidden_winner(shown, winner) != fixture.reported_winner
    ):
        raise Refused(_("The result has been entered again since you looked. Check the new one."))
    return list(fixture.reported or ())


def _check_points(fixture: Fixture, points: Sequence[int], winner: int | None) -> None:
    if fixture.round.is_duplicate:
        raise Refused(_("A duplicate match is scored hand by hand, so its result can only come from its table."))
    if len(points) != len(fixture.sides()):
        raise BadRequest(_("Give each side's points."))
    check_score(fixture.season.game_rules, points, winner)


def check_score(rules: Rules, points: Sequence[int], winner: int | None) -> None:
    """Of a game of real cards, as it was typed in."""
    if max(map(abs, points)) > LARGEST_SCORE:
        raise BadRequest(_("A side can have at most %(most)d points.") % {"most": LARGEST_SCORE})
    if winner not in (None, *range(len(points))):
        raise BadRequest(_("Choose which side won."))
    if winner is not None and points[winner] < max(points) and not can_win_from_behind(rules):
        raise BadRequest(_("By these rules the higher score wins, but the side marked as the winner has the lower."))


def _require_open_to_rulings(fixture: Fixture) -> None:
    round_ = fixture.round
    if round_.status == RoundStatus.DRAFT or fixture.outcome == Outcome.BYE:
        raise Refused(_("Only a published game has a result."))
    later = fixture.division.fixtures.filter(round__number__gt=round_.number)
    if round_.is_knockout and later.exclude(round__status=RoundStatus.DRAFT).exists():
        raise Refused(_("The next round of the knockout has been published on this result."))


def _overrule(actor: Player, fixture: Fixture, change: Change, verdict: Verdict, reason: str) -> None:
    """It stops a game that is still going on. The same ruling twice is one, so that one undo takes it back."""
    _require_open_to_rulings(fixture)
    if fixture.table_id:
        adjudicate(fixture.table_id)
    if Verdict.of(fixture) != verdict:
        _settle(actor, fixture, change, verdict, reason)


def _settle(actor: Player | None, fixture: Fixture, change: Change, verdict: Verdict, reason: str) -> None:
    before = honours.of(fixture.season) if fixture.season.status == SeasonStatus.FINISHED else None
    give(fixture, change, verdict)
    announce(actor, fixture, change, reason)
    round_, season = fixture.round, fixture.season
    if before:
        honours.review(actor, season, before)
        season.ranked_finally = False  # the last snapshot is now out of date
        season.save(update_fields=["ranked_finally"])
    elif round_.status == RoundStatus.OPEN:
        # Closing would end the chance to undo these and play the game, so it waits for the night or an organiser.
        is_unplayed_duplicate = round_.is_duplicate and fixture.outcome in (Outcome.FORFEIT, Outcome.VOID)
        if not (change is Change.NO_SHOW or is_unplayed_duplicate):
            close_if_complete(round_)
    elif season.format == Format.SWISS or season.rounds.filter(status=RoundStatus.DRAFT, is_knockout=True).exists():
        redraft(season)  # the draft was made from the result that has just changed
