"""How a fixture gets its result: from its table, from the players, or from an organiser."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from games.live.refusals import BadRequest, Forbidden, Refused
from games.players.models import Player
from games.tables.models import LIVE, Reason, Status
from games.tables.play.ending import adjudicate
from games.tables.state import TableState
from games.tables.storage.store import load
from leagues.seasons.changes import changing, log, tell_fixture, tell_organisers
from leagues.seasons.models import Entry, Fixture, Format, Outcome, RoundStatus, SeasonStatus
from leagues.seasons.schedule.arranging import own_open_place
from leagues.seasons.schedule.bracket import crown_champions
from leagues.seasons.schedule.drafting import redraft
from leagues.seasons.schedule.rounds import close_if_complete


def record_finished_tables(table_id: str | None = None) -> None:
    """Record one table's result, or all those that are waiting. It is safe to call twice."""
    waiting = Fixture.objects.filter(outcome=Outcome.PENDING, table__isnull=False).exclude(table__status__in=LIVE)
    for fixture in waiting.filter(table=table_id) if table_id else waiting:
        with changing(fixture):
            if fixture.is_pending and fixture.table_id:
                record_table(fixture, load(fixture.table_id))


def record_table(fixture: Fixture, state: TableState) -> None:
    sheet = state.game.sheet
    cut_short = state.reason == Reason.FORFEIT or (fixture.round.is_duplicate and state.game.outcome is None)
    if state.status == Status.ABORTED:
        _settle(fixture, Outcome.VOID)
    elif cut_short:
        losers = [place.entry for place in fixture.places.all() if place.side != state.winner]
        _settle(fixture, Outcome.FORFEIT, forfeited=losers)
    else:
        if fixture.round.is_duplicate:
            fixture.margins = [hand.sides[0].points - hand.sides[1].points for hand in sheet]
        _settle(fixture, Outcome.PLAYED, list(state.game.standing.totals), state.winner)
    _follow_up(None, fixture, "")


def report(player: Player, fixture: Fixture, points: Sequence[int]) -> None:
    """Enter the score of a game played with real cards. It counts once the other side confirms it."""
    with changing(fixture):
        fixture.reported_by = own_open_place(fixture, player)
        _check_points(fixture, points)
        fixture.reported, fixture.is_disputed = list(points), False
        fixture.save()
        text = _("Entered %(score)s, played with real cards.") % {"score": score_text(fixture, points)}
        log(player, fixture, text)
        tell_fixture(fixture, _("%(name)s entered a result. Please confirm it.") % {"name": player}, player, email=True)


def confirm(player: Player, fixture: Fixture, points: Sequence[int]) -> None:
    """`points` is what the player was shown, in case it has been entered again since."""
    with changing(fixture):
        _require_report_for(player, fixture)
        if list(points) != fixture.reported:
            raise Refused(_("The result has been entered again since you looked. Check the new one."))
        _settle(fixture, Outcome.ENTERED, points, _highest(points))
        _follow_up(player, fixture, _("Confirmed the result that the other side entered."))


def dispute(player: Player, fixture: Fixture, reason: str) -> None:
    with changing(fixture):
        points = _require_report_for(player, fixture)
        fixture.reported, fixture.reported_by, fixture.is_disputed = None, None, True
        fixture.save()
        text = _("The result %(score)s is disputed.") % {"score": score_text(fixture, points)}
        log(player, fixture, text, reason)
        tell_fixture(fixture, text, player)
        tell_organisers(fixture, text)


def correct(actor: Player, fixture: Fixture, points: Sequence[int], reason: str) -> None:
    with changing(fixture):
        _check_points(fixture, points)
        _overrule(fixture)
        _settle(fixture, Outcome.ENTERED, points, _highest(points))
        _follow_up(actor, fixture, reason)


def forfeit(actor: Player, fixture: Fixture, entries: Collection[Entry], reason: str, claimed: bool = False) -> None:
    """`claimed`: it rests on a player's word, not an organiser's."""
    with changing(fixture):
        if not entries or not set(entries) <= {place.entry for place in fixture.places.all()}:
            raise BadRequest(_("Choose who forfeits."))
        _overrule(fixture)
        _settle(fixture, Outcome.FORFEIT, forfeited=entries)
        _follow_up(actor, fixture, reason, claimed)


def void(actor: Player, fixture: Fixture, reason: str) -> None:
    """The fixture counts for nobody."""
    with changing(fixture):
        _overrule(fixture)
        _settle(fixture, Outcome.VOID)
        _follow_up(actor, fixture, reason)


def restore(actor: Player, fixture: Fixture, reason: str) -> None:
    """Undo a ruling: back to what the table played to, or else to be played."""
    with changing(fixture):
        _overrule(fixture)
        state = load(fixture.table_id) if fixture.table_id else None
        if state and state.status == Status.FINISHED:
            log(actor, fixture, _("Restored the result of %(fixture)s from its table.") % {"fixture": fixture}, reason)
            record_table(fixture, state)
            return
        if state or fixture.round.status != RoundStatus.OPEN:
            never = _("A fixture is never dealt again, nor played after its round has closed.")
            if fixture.round.is_duplicate:
                raise Refused(f"{never} {_('In duplicate it can now only be forfeited or void.')}")
            raise Refused(f"{never} {_('Enter a result.')}")
        if any(place.entry.is_withdrawn for place in fixture.places.all()):
            raise Refused(_("One of this fixture's entries has withdrawn."))
        _settle(fixture, Outcome.PENDING)
        _follow_up(actor, fixture, reason)


def score_text(fixture: Fixture, points: Sequence[int]) -> str:
    return ", ".join(f"{name} {score}" for name, score in zip(fixture.side_names(), points, strict=True))


def result_text(fixture: Fixture) -> str:
    if fixture.outcome == Outcome.FORFEIT:
        names = dict.fromkeys(place.entry.name for place in fixture.places.all() if place.forfeited)
        return _("%(fixture)s: forfeited by %(names)s.") % {"fixture": fixture, "names": _(" and ").join(names)}
    if points := fixture.shown_points:
        return f"{score_text(fixture, points)}."
    return f"{fixture}: {Outcome(fixture.outcome).label.lower()}."


def _require_report_for(player: Player, fixture: Fixture) -> list[int]:
    place = own_open_place(fixture, player)
    if fixture.reported is None or fixture.reported_by is None:
        raise Refused(_("No result has been entered."))
    if fixture.reported_by.side == place.side:
        raise Forbidden(_("That is for the other side to do."))
    return list(fixture.reported)


def _check_points(fixture: Fixture, points: Sequence[int]) -> None:
    if fixture.round.is_duplicate:
        raise Refused(_("A duplicate fixture is scored hand by hand, so its result can only come from its table."))
    if len(points) != len(fixture.sides()):
        raise BadRequest(_("Give each side's points."))


def _highest(points: Sequence[int]) -> int | None:
    return points.index(max(points)) if points.count(max(points)) == 1 else None


def _overrule(fixture: Fixture) -> None:
    """Check that a ruling can be made, and stop the game if it is still going on."""
    round_ = fixture.round
    if round_.status == RoundStatus.DRAFT or fixture.outcome == Outcome.BYE:
        raise Refused(_("Only a published game has a result."))
    later = fixture.division.fixtures.filter(round__number__gt=round_.number)
    if round_.is_knockout and later.exclude(round__status=RoundStatus.DRAFT).exists():
        raise Refused(_("The next round of the knockout has been published on this result."))
    if fixture.table_id:
        adjudicate(fixture.table_id)


def _settle(
    fixture: Fixture,
    outcome: Outcome,
    points: Sequence[int] | None = None,
    winner: int | None = None,
    forfeited: Collection[Entry] = (),
) -> None:
    fixture.outcome, fixture.points, fixture.winner = outcome, points and list(points), winner
    fixture.reported = fixture.reported_by = None
    fixture.is_overdue = fixture.is_disputed = False
    fixture.save()
    fixture.places.update(forfeited=False)
    fixture.places.filter(entry__in=forfeited).update(forfeited=True)
    fixture.refresh_from_db()


def _follow_up(actor: Player | None, fixture: Fixture, reason: str, claimed: bool = False) -> None:
    round_, season = fixture.round, fixture.season
    text = result_text(fixture)
    log(actor, fixture, f"{round_}: {text}", reason)
    tell_fixture(fixture, text, actor)
    if season.status == SeasonStatus.FINISHED:
        crown_champions(season)
        season.ranked_finally = False  # the last snapshot is now out of date
        season.save(update_fields=["ranked_finally"])
    elif round_.status == RoundStatus.OPEN:
        # Closing would end the chance to undo these and play the game, so it waits for the night or an organiser.
        if not (claimed or (round_.is_duplicate and fixture.outcome in (Outcome.FORFEIT, Outcome.VOID))):
            close_if_complete(round_)
    elif season.format == Format.SWISS or season.rounds.filter(status=RoundStatus.DRAFT, is_knockout=True).exists():
        redraft(season)  # the draft was made from the result that has just changed
