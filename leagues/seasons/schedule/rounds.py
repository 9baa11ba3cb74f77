"""A season's course: starting it, and publishing and closing its rounds. The site is the actor where that is None."""

from datetime import date, datetime

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games.live.refusals import BadRequest, Refused
from games.players.mentions import marks
from games.players.models import Player
from games.tables.models import LIVE, Table
from games.tables.storage.secrecy import release_secrets
from games.venue import maintenance
from leagues.pairing.states import Change
from leagues.seasons.changes import changing, log, tell_fixture, tell_fixtures, tell_season
from leagues.seasons.models import Entry, EntryStatus, Outcome, Place, Round, RoundStatus, Season, SeasonStatus
from leagues.seasons.models.seasons import ROUND_ROBIN_LEGS
from leagues.seasons.queries import named_fixtures, results_of
from leagues.seasons.schedule.bracket import crown_champions
from leagues.seasons.schedule.drafting import add_fixtures, redraft
from leagues.seasons.standings import showings_from
from leagues.seasons.times import day_in_words, with_start
from leagues.seasons.verdicts import Verdict, announce, give, marked_score

_FEWEST_FOR_DUPLICATE = 4


def start_season(actor: Player, season: Season) -> None:
    """Freeze the rules and draft the pairings."""
    with changing(season):
        if season.status != SeasonStatus.ENTERING:
            raise Refused(_("The season has already started."))
        needed = season.game_rules.players // season.entry_size
        for division in season.divisions.all():
            if division.entries.filter(status=EntryStatus.ACTIVE).count() < needed:
                text = _("%(division)s needs at least %(count)d entries.")
                raise Refused(text % {"division": division, "count": needed})
        if season.duplicate_hands and season.entries.filter(status=EntryStatus.ACTIVE).count() < _FEWEST_FOR_DUPLICATE:
            text = _("Duplicate compares one table with another, so it needs at least %(count)d entries.")
            raise Refused(text % {"count": _FEWEST_FOR_DUPLICATE})
        # Today's nightly job counts as done, so the draft can be reviewed until midnight at least.
        season.status, season.ranked_on = SeasonStatus.RUNNING, season.today()
        season.save(update_fields=["status", "ranked_on"])
        redraft(season)
        log(actor, season, _("Started %(season)s.") % {"season": season})


def publish(actor: Player | None, round_: Round) -> None:
    with changing(round_):
        season = round_.season
        if round_.status != RoundStatus.DRAFT:
            raise Refused(_("This round has already been published."))
        if season.rounds.filter(status=RoundStatus.DRAFT, number__lt=round_.number).exists():
            raise Refused(_("Publish the rounds in order."))
        maintenance.refuse_if_on()
        today = season.today()
        if round_.play_by < today:  # it was held up: give it the time that it was meant to have
            round_.play_by = today + (round_.play_by - round_.opens_on)
        round_.status, round_.opens_on, round_.published_at = RoundStatus.OPEN, today, timezone.now()
        round_.save()
        round_.fixtures.update(agreed_at=round_.common_start)
        log(actor, round_, _("Published %(round)s of %(season)s.") % {"round": round_, "season": season})

        forfeit_the_withdrawn(round_)
        text, values = _("%(round)s: play %(fixture)s by %(date)s."), _dates(round_)
        games = named_fixtures().filter(round=round_, outcome=Outcome.PENDING)
        tell_fixtures({game: text % {**values, "fixture": game.marked} for game in games}, round_.common_start)
        close_if_complete(round_)


def _dates(round_: Round) -> dict[str, object]:
    return {"round": round_, "date": day_in_words(round_.play_by)}


def forfeit_the_withdrawn(round_: Round) -> None:
    theirs = Place.objects.filter(entry__status=EntryStatus.WITHDRAWN).values("fixture")
    for fixture in named_fixtures().filter(round=round_, outcome=Outcome.PENDING, pk__in=theirs):
        if fixture.allows(Change.WITHDRAW):
            gone = sorted({place.entry_id for place in fixture.places.all() if place.entry.is_withdrawn})
            give(fixture, Change.WITHDRAW, Verdict(Outcome.FORFEIT, forfeited=gone))
            announce(None, fixture, Change.WITHDRAW, _("They have withdrawn."), email=True)


def close(actor: Player | None, round_: Round) -> None:
    with changing(round_):
        season = round_.season
        if round_.status != RoundStatus.OPEN:
            raise Refused(_("This round is not open."))
        if live := named_fixtures().filter(round=round_, table__status__in=LIVE).first():
            raise Refused(_("%(fixture)s is still being played.") % {"fixture": live})
        if unplayed := list(named_fixtures().filter(round=round_, outcome=Outcome.PENDING)):
            text = _("These matches need a result, a forfeit or to be made void first: %(fixtures)s.")
            raise Refused(text % {"fixtures": "; ".join(map(str, unplayed))})
        round_.status = RoundStatus.CLOSED
        round_.save(update_fields=["status"])
        release_secrets(Table.objects.filter(fixture__round=round_))
        log(actor, round_, _("Closed %(round)s of %(season)s.") % {"round": round_, "season": season})
        if round_.is_duplicate:
            _tell_matchpoints(round_)
        move_on(season)


def _tell_matchpoints(round_: Round) -> None:
    showings = showings_from(round_.season, results_of(round_.season, round_.fixtures.all()))
    for fixture in named_fixtures().filter(round=round_, outcome=Outcome.PLAYED):
        shares = (f"{showing.matchpoints.percentage:.1f}%" for showing in showings[fixture.pk])
        text = f"{round_}: {marked_score(fixture, shares)}."
        log(None, fixture, text)
        tell_fixture(fixture, text)


def can_reopen(round_: Round) -> bool:
    """While nothing has been built on it. A duplicate round's deals are out."""
    season = round_.season
    if round_.is_duplicate or round_.is_open_play or season.ended_early or Season.objects.filter(previous=season):
        return False
    later = season.rounds.filter(number__gt=round_.number).exclude(status=RoundStatus.DRAFT)
    return not (later.filter(is_knockout=True) if season.format in ROUND_ROBIN_LEGS else later).exists()


def reopen(actor: Player, round_: Round) -> None:
    """For an undo that leaves one of its fixtures without a result."""
    season, text = round_.season, _("%(round)s of %(season)s is open again.")
    Round.objects.filter(pk=round_.pk).update(status=RoundStatus.OPEN)
    log(actor, round_, text % {"round": round_, "season": season})
    if season.status == SeasonStatus.FINISHED:
        season.status, season.ranked_finally = SeasonStatus.RUNNING, False
        season.save(update_fields=["status", "ranked_finally"])
        season.entries.update(is_champion=False)
        tell_season(season, _("%(season)s is not over after all: a result has been undone.") % {"season": season})
    if season.format not in ROUND_ROBIN_LEGS or season.rounds.filter(status=RoundStatus.DRAFT, is_knockout=True):
        redraft(season)


def close_if_complete(round_: Round) -> None:
    season = round_.season
    if not season.automatic or round_.status != RoundStatus.OPEN or round_.is_open_play:  # that closes by its date
        return
    if not round_.fixtures.filter(outcome=Outcome.PENDING).exists():
        close(None, round_)


def move_on(season: Season) -> None:
    """Draft what comes next, and finish the season if nothing does."""
    if not season.rounds.filter(status=RoundStatus.DRAFT).exists():
        redraft(season)
    if season.status == SeasonStatus.RUNNING and not season.rounds.exclude(status=RoundStatus.CLOSED).exists():
        finish_season(season)


def finish_season(season: Season) -> None:
    season.status = SeasonStatus.FINISHED
    season.save(update_fields=["status"])
    names = ", ".join(entry.marked for entry in crown_champions(season)) or _("none")
    text = _("%(season)s is over. Champions: %(names)s.") % {"season": season, "names": names}
    log(None, season, text)
    tell_season(season, text)


def publish_due(season: Season) -> None:
    while season.automatic and (due := season.rounds.filter(status=RoundStatus.DRAFT).first()):
        if due.opens_on > season.today():
            return
        publish(None, due)


def set_dates(
    actor: Player, round_: Round, opens_on: date, play_by: date, common_start: datetime | None, reason: str
) -> None:
    with changing(round_):
        if round_.status == RoundStatus.CLOSED:
            raise Refused(_("This round has closed."))
        if play_by < opens_on:
            raise BadRequest(_("The play-by date cannot be before the first day."))
        unplayed = round_.fixtures.filter(outcome=Outcome.PENDING)
        unplayed.update(is_overdue=False, reminded=0, revision=F("revision") + 1)
        if common_start != round_.common_start:
            unplayed.update(agreed_at=common_start, proposed_at=None, proposed_by=None)
        round_.opens_on, round_.play_by, round_.common_start = opens_on, play_by, common_start
        round_.dated_by_hand = True
        round_.save()
        text = _("The dates of %(round)s have changed. Play by %(date)s.") % _dates(round_)
        log(actor, round_, with_start(text, common_start, round_.season.zone), reason)
        if round_.status == RoundStatus.OPEN:
            games = named_fixtures().filter(round=round_, outcome=Outcome.PENDING)
            tell_fixtures(dict.fromkeys(games, text), common_start)


def swap(actor: Player, round_: Round, one: Entry, other: Entry) -> None:
    """Change two entries' places in a draft."""
    with changing(round_):
        season = round_.season
        if round_.status != RoundStatus.DRAFT or round_.is_knockout:
            raise Refused(_("Only a draft round before the knockout can be rearranged."))
        if season.format in ROUND_ROBIN_LEGS:
            raise Refused(_("In a round robin everyone meets anyway, so its pairings are not rearranged."))
        if one == other or one.division_id != other.division_id or one.division is None:
            raise BadRequest(_("Choose two entries of the same division."))
        fixtures = named_fixtures().filter(round=round_, division=one.division)
        tables = [fixture.side_entries() for fixture in fixtures]
        if not {one, other} <= {entry for sides in tables for side in sides for entry in side}:
            raise BadRequest(_("Both entries must be in this round."))
        swapped = {one: other, other: one}
        round_.fixtures.filter(division=one.division).delete()
        add_fixtures(
            round_,
            one.division,
            [[[swapped.get(entry, entry) for entry in side] for side in sides] for sides in tables],
        )
        round_.paired_by_hand = True
        round_.save(update_fields=["paired_by_hand"])
        text = _("Swapped %(one)s and %(other)s in the draft of %(round)s of %(season)s.")
        log(actor, round_, text % marks({"one": one, "other": other, "round": round_, "season": season}))
