"""A match's score sheet, and sending its score as the result."""

from django.urls import reverse
from django.utils.translation import gettext as _

from games.engine.ending import leader
from games.live.refusals import Refused
from games.players.models import Player
from games.sheets import keeping
from games.sheets.models import Sheet
from leagues.pairing.states import Change
from leagues.seasons.changes import changing, log
from leagues.seasons.models import Fixture, Outcome
from leagues.seasons.results import recording
from leagues.seasons.results.reports import Progress, Score, Side, read, score_to_answer, score_to_send
from leagues.seasons.schedule.arranging import own_open_place


def open_sheet(player: Player, fixture: Fixture) -> Sheet:
    """The first to ask keeps it. So does the next, if its keepers have all left the match."""
    with changing(fixture):
        own_open_place(fixture, player, Change.REPORT)
        if fixture.round.is_duplicate:
            raise Refused(_("A duplicate match is scored hand by hand, so its result can only come from its table."))
        if fixture.sheet is None:
            fixture.sheet = _start(player, fixture)
            fixture.save(update_fields=["sheet"])
            names = ", ".join(place.marked for place in fixture.places.all())  # `forgetting` finds the sheet by these
            log(player, fixture, _("Started a score sheet for %(names)s.") % {"names": names})
        elif not any(map(fixture.place_of, fixture.sheet.keepers.all())):
            keeping.take_up(player, fixture.sheet, fixture.sheet.key)
            log(player, fixture, _("Took over the score sheet."))
        return fixture.sheet


def send(player: Player, fixture: Fixture, shown: str) -> None:
    """`shown` is the stamp of the score that they saw. The same score twice is sent once."""
    with changing(fixture):
        own_open_place(fixture, player, Change.REPORT)
        score = score_to_send(player, fixture.sheet, shown)
        if score != _sent(fixture):
            recording.report(player, fixture, *score)


def confirm(player: Player, fixture: Fixture, shown: str) -> None:
    with changing(fixture):
        own_open_place(fixture, player, Change.CONFIRM)
        recording.confirm(player, fixture, *score_to_answer(_sent(fixture), shown))


def progress(player: Player | None, fixture: Fixture) -> Progress:
    place, sheet = fixture.place_of(player), fixture.sheet
    sent_by = fixture.reported_by.side if fixture.reported_by else None
    people = [" & ".join(map(str, side)) for side in fixture.sides()]
    is_played = fixture.outcome in (Outcome.PLAYED, Outcome.ENTERED) and fixture.shown_points
    return Progress(
        state=fixture.state,
        sides=list(map(Side, fixture.side_names(), people)),
        on_sheet=read(sheet),
        result=Score(tuple(fixture.points), fixture.winner) if is_played else _sent(fixture),
        sent_by=sent_by,
        is_sender=place is not None and sheet is not None and keeping.keeps(player, sheet),
        is_other_side=place is not None and place.side != sent_by,
    )


def _start(keeper: Player, fixture: Fixture) -> Sheet:
    """Whoever has a sheet's link can read it, so a private league goes unnamed."""
    league = fixture.league
    return keeping.start(
        keeper,
        fixture.season.game_rules,
        [str(place) for place in fixture.places.all()],
        event_label=f"{league}: {fixture.round}" if league.is_public else _("A league match"),
        event_url=fixture.get_absolute_url(),
        event_part_url=reverse("fixture-sheet-part", args=[fixture.pk]),
    )


def _sent(fixture: Fixture) -> Score | None:
    if not fixture.reported:
        return None
    winner = fixture.reported_winner
    return Score(tuple(fixture.reported), leader(fixture.reported) if winner is None else winner)
