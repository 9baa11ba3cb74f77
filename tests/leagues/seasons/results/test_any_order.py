"""Players and an organiser do anything, in any order. The log must always explain the standings."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games.live.refusals import Refused
from games.players.accounts.erasure import erase
from games.players.models import Notice, Player
from games.tables.seats.leaving import resign
from leagues.pairing.states import Change, State
from leagues.seasons import nightly, stopping
from leagues.seasons.entries import entering, invitations
from leagues.seasons.models import Fixture, Member, Outcome
from leagues.seasons.queries import published_fixtures
from leagues.seasons.results import no_shows, recording
from leagues.seasons.schedule import arranging
from leagues.seasons.tasks import record_results
from leagues.seasons.verdicts import Verdict
from tests.fuzz.mutations import TIMES
from tests.leagues.seasons import builders as a

pytestmark = pytest.mark.django_db
STEPS = 60


class Story:
    def __init__(self, chance, teams=("Aces", "Bags", "Cuts", "Deuces"), **options):
        self.chance, self.season = chance, a.season_of(0, **options)
        for team in teams:
            a.enter(self.season, team=team)
        a.publish(a.start(self.season))
        self.organiser = a.organiser_of(self.season)

    def someone_at(self, fixture):
        return self.chance.choice(a.players_at(fixture))

    def points(self):
        return self.chance.choices([100, 300, 500], k=2)

    def report(self, fixture):
        recording.report(self.someone_at(fixture), fixture, self.points())

    def confirm(self, fixture):
        recording.confirm(self.someone_at(fixture), fixture, fixture.reported or [0, 0])

    def dispute(self, fixture):
        recording.dispute(self.someone_at(fixture), fixture, "No")

    def start(self, fixture):
        a.seat(fixture)

    def finish(self, fixture):
        if fixture.state is State.IN_PLAY:
            for player in a.players_at(fixture)[self.chance.randrange(2) :: 2]:
                resign(fixture.table_id, player)
        record_results()

    def no_show(self, fixture):
        Fixture.objects.filter(pk=fixture.pk).update(agreed_at=timezone.now() - timedelta(minutes=20))
        fixture.places.update(checked_in_at=None)
        fixture.places.filter(side=0).update(checked_in_at=timezone.now())
        no_shows.claim_no_show(a.players_at(fixture)[0], fixture)

    def rule(self, fixture):
        match self.chance.randrange(3):
            case 0:
                recording.correct(self.organiser, fixture, self.points(), "Why")
            case 1:
                entries = self.chance.sample(
                    [side[0] for side in fixture.side_entries()], self.chance.choice([1, 1, 2])
                )
                recording.forfeit(self.organiser, fixture, entries, "Why")
            case 2:
                recording.void(self.organiser, fixture, "Why")

    def undo(self, fixture):
        recording.restore(self.organiser, fixture, "Why")

    def withdraw(self, fixture):
        entering.withdraw(self.organiser, self.chance.choice(fixture.side_entries())[0], "Why")

    def change_people(self, fixture):
        place, newcomer = self.chance.choice(fixture.places.all()), a.person()
        if self.chance.randrange(2):
            arranging.substitute(self.organiser, fixture, place, newcomer, "Why")
        else:
            invitations.replace_member(self.organiser, place.member, Member(invited=newcomer), "Why")
            invitations.accept(newcomer, place.member)

    def move_on(self, fixture):
        nightly.keep_up(self.season)
        if self.season.rounds.filter(status="draft"):
            a.publish(self.season)

    def end(self, fixture):
        stopping.end_season(self.organiser, self.season, "Why")


# How often each is tried, and the change that it is to the chosen fixture.
ACTIONS = {
    Story.report: (10, Change.REPORT),
    Story.confirm: (10, Change.CONFIRM),
    Story.dispute: (10, Change.DISPUTE),
    Story.start: (2, Change.START),
    Story.finish: (4, Change.FINISH),
    Story.no_show: (6, Change.NO_SHOW),
    Story.rule: (8, Change.RULE),
    Story.undo: (16, Change.UNDO),
    Story.withdraw: (1, Change.WITHDRAW),
    Story.change_people: (3, None),
    Story.move_on: (2, None),
    Story.end: (0.2, Change.RULE),
}


# Written out again, so that a slip in the site's own table shows.
MOVES = {
    Change.REPORT: "due reported disputed > reported",
    Change.CONFIRM: "reported > final",
    Change.DISPUTE: "reported > disputed",
    Change.START: "due reported disputed > in play",
    Change.FINISH: "in play > final",
    Change.NO_SHOW: "due > final",
    Change.WITHDRAW: "due > final",
    Change.RULE: "due reported disputed in play final > final",
    Change.UNDO: "final > due reported disputed final",
}


def may_be_beyond_undoing(fixture):
    """Its game was stopped, one side has gone, or the season has been built on it."""
    rounds, season = fixture.season.rounds.exclude(status="draft"), fixture.season
    has_gone = any(place.entry.is_withdrawn for place in fixture.places.all())
    is_built_on = rounds.filter(is_knockout=True, number__gt=fixture.round.number).exists()
    return fixture.table_id or has_gone or is_built_on or season.ended_early


def standings_by_the_log(league):
    """Each team's marks, points and difference, from the last line about each fixture's result."""
    last, found = {}, defaultdict(Counter)
    for url, text in league.log.order_by("pk").values_list("url", "text"):
        if line := re.fullmatch(r"Round \d: (?:By a ruling, |Undone, and back to )?(.*)\.", text):
            last[url] = line[1]
    for text in last.values():
        if score := re.fullmatch(r"(\w+) (-?\d+), (\w+) (-?\d+)(?:: won by (\w+))?", text):
            sides = [(score[1], int(score[2])), (score[3], int(score[4]))]
            for (team, ours), (_other, theirs) in sides, sides[::-1]:
                mark = "W" if ours > theirs else "L" if ours < theirs else "D"
                mark = "LW"[team == score[5]] if score[5] else mark
                found[team].update({mark: 1, "points": ours, "difference": ours - theirs})
        elif forfeit := re.fullmatch(r"(\w+) vs\. (\w+): forfeited by (.*)", text):
            for team in forfeit.group(1, 2):
                found[team]["L" if team in forfeit[3] else "W"] += 1
    return found


def verdicts(season):
    return {it.pk: (it.state, Verdict.of(it)) for it in published_fixtures().filter(round__season=season)}


@pytest.mark.parametrize("seed", range(4 * TIMES))
def test_the_standings_follow_the_log_and_an_undo_brings_back_what_was_there(seed):
    story, history, done = (
        Story(chance := Random(seed), automatic=bool(seed % 2), knockout=2),
        defaultdict(list),
        Counter(),
    )
    now = verdicts(story.season)
    for _ in range(STEPS):
        (action,) = chance.choices(list(ACTIONS), [weight for weight, _change in ACTIONS.values()])
        fixture, before = published_fixtures().get(pk=chance.choice(sorted(now))), now
        try:
            action(story, fixture)
        except Refused:
            assert verdicts(story.season) == before
            assert action is not Story.undo or fixture.is_pending or may_be_beyond_undoing(fixture)
            continue
        now, change = verdicts(story.season), ACTIONS[action][1]

        for pk in (pk for pk in before if before[pk] != now[pk]):
            done[change] += 1
            sources, targets = MOVES[change].split(">")
            assert (before[pk][0] in sources, now[pk][0] in targets) == (True, True)
            if change is Change.UNDO:
                was = history[pk].pop()
                assert now[pk] == was or (was[0], now[pk][1].outcome) == (State.IN_PLAY, Outcome.PLAYED)
            else:
                history[pk] += [before[pk]] if now[pk][0] is State.FINAL else []
        for pk in now.keys() - before.keys():
            history[pk].append((State.DUE, Verdict()))

        logged = standings_by_the_log(story.season.league)
        for row in a.rows_of(story.season):
            shown = row.wins, row.draws, row.losses, row.line.scored, row.line.difference
            assert shown == tuple(logged[row.entry.team][key] for key in ("W", "D", "L", "points", "difference"))
    assert len(done) >= 3


def test_whatever_has_happened_no_deleted_members_name_is_left():
    story = Story(chance := Random(0), teams=[""] * 4)
    for action in [*ACTIONS, *chance.choices(list(ACTIONS), k=30)]:
        if action is not Story.end:
            with suppress(Refused):
                action(story, chance.choice(published_fixtures()))
    people = list(Player.objects.exclude(pk=story.organiser.pk))
    reason = f"{', '.join(map(str, people))} phoned"
    a.finish(story.season, lambda fixture: recording.correct(story.organiser, fixture, [500, 300], reason))
    for person in people:
        erase(person)
        texts = [*Notice.objects.values_list("text"), *story.season.league.log.values_list("text", "reason")]
        assert not re.findall(rf".*\b{person}\b.*", "\n".join(map(" ".join, texts)))
