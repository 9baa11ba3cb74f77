"""Drafting rounds. A draft is seen only by organisers, and is made again whenever what it rests on changes."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from functools import cache
from itertools import chain, zip_longest
from typing import TypeAlias

from django.db.models import F
from django.utils.translation import gettext as _

from leagues.pairing import knockout, matching, rotation, round_robin, swiss
from leagues.seasons.changes import log, tell_organisers
from leagues.seasons.models import Division, Entry, Fixture, Format, Outcome, Place, Round, RoundStatus, Season
from leagues.seasons.models.seasons import ROUND_ROBIN_LEGS
from leagues.seasons.queries import Result, results_of
from leagues.seasons.schedule import bracket
from leagues.seasons.schedule.bracket import Contestant
from leagues.seasons.standings import Row, group_results, showings_from, tables_from

Tables: TypeAlias = list[list[Contestant]]  # a table with one contestant is a bye
Plan: TypeAlias = dict[Division, Tables]

_MOST_BYES = 16  # more rest only while a late entry catches up in a round robin, where a bye counts for nothing
_SET_ASIDE = 10_000  # added to the numbers of drafts that are being replaced, as no two rounds can share one
_FIXTURES_AT_ONCE = 500


def redraft(season: Season) -> None:
    """Replace the season's drafts with whatever can be drafted now. Dates that an organiser set are kept.

    A round robin is drafted whole. Any other round depends on those before it, and waits until they have closed.
    """
    drafts = season.rounds.filter(status=RoundStatus.DRAFT)
    dated = drafts.filter(dated_by_hand=True)
    kept = {round_.number: (round_.opens_on, round_.play_by, round_.common_start) for round_ in dated}
    for swapped in drafts.filter(paired_by_hand=True):
        text = _("The draft of %(round)s of %(season)s was made again, and its swaps are lost. Please review it.")
        text %= {"round": swapped, "season": season}
        log(None, swapped, text, _("A result, the entries or the dates changed."))
        tell_organisers(swapped, text)
    drafts.filter(is_knockout=True).delete()

    results = group_results(season)
    tables = tables_from(season, results, showings_from(season, results))
    done = season.rounds.exclude(status=RoundStatus.DRAFT).count()
    all_closed = not season.rounds.filter(status=RoundStatus.OPEN).exists()
    plans: list[Plan] = []
    if not season.rounds.filter(is_knockout=True).exists() and (all_closed or season.format in ROUND_ROBIN_LEGS):
        plans = _group_rounds(season, tables, results, done)
    is_knockout = not plans
    if is_knockout and all_closed and season.knockout:
        plan = {division: bracket.next_tables(season, division, rows) for division, rows in tables.items()}
        plans = [plan] if any(plan.values()) else []

    spans = _spans(season, max(map(len, tables.values())), done, len(plans), is_knockout)
    rounds = []
    for number, (plan, span) in enumerate(zip(plans, spans, strict=True), done + 1):
        opens_on, play_by, start = kept.get(number) or (*span, None)
        round_ = Round(
            season=season,
            number=number,
            is_knockout=is_knockout,
            rounds_to_final=_rounds_to_final(season, plan) if is_knockout else None,
            opens_on=opens_on,
            play_by=play_by,
            common_start=start,
            dated_by_hand=number in kept,
        )
        rounds.append((round_, plan))
    _replace_drafts(season, rounds)


def _replace_drafts(season: Season, rounds: Sequence[tuple[Round, Plan]]) -> None:
    """The rounds are new rows, so that a page left open cannot publish pairings that it never showed.

    A round robin has nearly the same games as before, in other rounds. Moving them is far less work than remaking them.
    """
    old = season.rounds.filter(status=RoundStatus.DRAFT, number__gt=_SET_ASIDE)
    season.rounds.filter(status=RoundStatus.DRAFT).update(number=F("number") + _SET_ASIDE)
    spare = defaultdict(list)
    if season.format in ROUND_ROBIN_LEGS:
        for game in results_of(season, Fixture.objects.filter(round__in=old, outcome=Outcome.PENDING)):
            if len(game.sides) == 2:  # or one of its entries has been deleted
                spare[game.division, frozenset(chain(*game.sides))].append(game.fixture)

    Round.objects.bulk_create(round_ for round_, _plan in rounds)
    new: list[tuple[Round, Division, list[Contestant]]] = []
    for round_, plan in rounds:
        moved = []
        for division, tables in plan.items():
            for sides in tables:
                same = spare.get((division.pk, frozenset(entry.pk for entry in chain(*sides))))
                if same and not round_.is_knockout:
                    moved.append(same.pop(0))
                else:
                    new.append((round_, division, sides))
        Fixture.objects.filter(pk__in=moved).update(round=round_, agreed_at=None)
    for start in range(0, len(new), _FIXTURES_AT_ONCE):
        _create_fixtures(new[start : start + _FIXTURES_AT_ONCE])
    old.delete()


def add_fixtures(round_: Round, division: Division, tables: Tables) -> list[Fixture]:
    return _create_fixtures([(round_, division, sides) for sides in tables])


def _create_fixtures(games: Sequence[tuple[Round, Division, list[Contestant]]]) -> list[Fixture]:
    members = cache(lambda entry: list(entry.members.all()))
    fixtures = Fixture.objects.bulk_create(
        Fixture(round=round_, division=division, outcome=Outcome.BYE if len(sides) == 1 else Outcome.PENDING)
        for round_, division, sides in games
    )
    Place.objects.bulk_create(
        Place(fixture_id=fixture.pk, seat=side + index * len(sides), side=side, entry_id=it.entry_id, member_id=it.pk)
        for fixture, (_round, _division, sides) in zip(fixtures, games, strict=True)
        for side, entries in enumerate(sides)
        for index, it in enumerate(member for entry in entries for member in members(entry))
    )
    return fixtures


def _rounds_to_final(season: Season, plan: Plan) -> int | None:
    depths = {knockout.depth(len(tables), season.game_rules.sides) for tables in plan.values() if tables}
    return depths.pop() if len(depths) == 1 else None


def _group_rounds(season: Season, tables: dict[Division, list[Row]], results: list[Result], done: int) -> list[Plan]:
    if season.format == Format.OPEN:
        return [] if done else [{}]
    by_division = [
        _division_rounds(season, rows, _history(division, results), done) for division, rows in tables.items()
    ]
    return [dict(zip(tables, games, strict=True)) for games in zip_longest(*by_division, fillvalue=[])]


def _division_rounds(season: Season, rows: list[Row], history: list[rotation.Seating], done: int) -> list[Tables]:
    entries = {row.entry.pk: row.entry for row in rows}
    played = [(table[0][0], table[1][0]) for seating in history for table in seating.tables]
    active = [row for row in rows if not row.entry.is_withdrawn]

    if legs := ROUND_ROBIN_LEGS.get(season.format):
        # One who withdraws after being paired stays in, and forfeits: everyone then has the same number of results.
        paired = {entry for pair in played for entry in pair}
        field = _by_lot([entry for entry in entries.values() if entry.pk in paired or not entry.is_withdrawn])
        seatings = list(map(_as_seating, round_robin.round_robin(field, legs, played)))
    elif done >= _planned_rounds(season, len(rows)):
        seatings = []
    elif season.format == Format.SWISS:
        scores = {
            row.entry.pk: (row.line.percentage or 0) / 10 if season.duplicate_hands else row.line.score
            for row in active
        }
        byes = [entry for seating in history for entry in seating.resting]
        seatings = [_as_seating(swiss.swiss(list(scores), scores, played, byes))]
    else:
        rules = season.game_rules
        field = _by_lot([row.entry for row in active])
        seatings = [rotation.rotate(field, rules.players, rules.team_size == 2, history)]

    return [
        [[[entries[entry] for entry in side] for side in table] for table in seating.tables]
        + [[[entries[entry]]] for entry in seating.resting if len(seating.resting) <= _MOST_BYES]
        for seating in seatings
        if seating.tables
    ]


def _history(division: Division, results: list[Result]) -> list[rotation.Seating]:
    rounds: dict[int, rotation.Seating] = defaultdict(lambda: rotation.Seating([], []))
    for result in results:
        if result.division == division.pk:
            if result.outcome == Outcome.BYE:
                rounds[result.round].resting.extend(result.sides[0])
            else:
                rounds[result.round].tables.append(result.sides)
    return list(rounds.values())


def _as_seating(pairing: matching.Pairing) -> rotation.Seating:
    return rotation.Seating([((home,), (away,)) for home, away in pairing.pairs], pairing.resting)


def _by_lot(entries: Sequence[Entry]) -> list[int]:
    return [entry.pk for entry in sorted(entries, key=lambda entry: entry.lot)]


def _planned_rounds(season: Season, entries: int) -> int:
    if season.format == Format.SWISS:
        return season.round_count or swiss.swiss_rounds(entries)
    return season.round_count or rotation.rotation_rounds(entries, season.game_rules.players)


def _spans(season: Season, entries: int, done: int, drafted: int, is_knockout: bool) -> list[tuple[date, date]]:
    """The first and last days of the drafted rounds: an even share each of what is left of the season."""
    finals = knockout.depth(bracket.bracket_size(season, entries), season.game_rules.sides)
    if is_knockout:
        left = finals - season.rounds.filter(is_knockout=True).count()
    elif season.format in (Format.SWISS, Format.ROTATION):
        left = _planned_rounds(season, entries) - done + finals
    else:
        left = drafted + finals
    last_round = season.rounds.exclude(status=RoundStatus.DRAFT).last()
    first = max(last_round.play_by + timedelta(days=1) if last_round else season.starts_on, season.today())
    left = max(left, drafted, 1)
    # A season that is behind hurries to end on time, but leaves a round half its usual days, or a week if less.
    usual = ((season.ends_on - season.starts_on).days + 1) // (done + left)
    shortest = max(min(usual // 2, 7), 1)
    days = max((season.ends_on - first).days + 1, left * shortest)

    starts = [index * days // left for index in range(left + 1)]
    if season.format == Format.OPEN and not is_knockout:  # its one round is most of the season
        starts = [0, days - finals * min(7, days // left)]
    return [(first + timedelta(starts[at]), first + timedelta(starts[at + 1] - 1)) for at in range(drafted)]
