"""Reading a league: who sees what, the exports, the routes, and input that is hostile or absurd."""

import csv
import io

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from leagues.seasons import nightly, setup
from leagues.seasons.entries import entering
from leagues.seasons.entries.invitations import invitation_path
from leagues.seasons.models import Announcement, Entry, Fixture, League, Member, Membership, Round, Season
from leagues.seasons.pages.steps import STEPS
from leagues.seasons.results import recording
from tests.games.tables.builders import client_for, guest
from tests.leagues.seasons import builders as a
from tests.leagues.seasons.browsing import SEASON_PAGES, everything, fresh, page, step_url

pytestmark = pytest.mark.django_db
HUGE = "9" * 30


def pages_of(season):
    fixtures = Fixture.objects.filter(round__season=season).exclude(round__status="draft")
    return [
        *(
            reverse(name, args=[season.league.slug])
            for name in ("league", "league-log", "league-members", "league-all-time")
        ),
        *(reverse(name, args=[season.pk]) for name in SEASON_PAGES),
        *(fixture.get_absolute_url() for fixture in fixtures),
        f"/api/v1/leagues/{season.league.slug}/standings",
    ]


def steps_in(season):
    setup.announce(a.organiser_of(season), season.league, season.name)
    subjects = {
        League: season.league,
        Announcement: season.league.announcements.first(),
        Membership: season.league.memberships.last(),
        Season: season,
        Entry: season.entries.first(),
        Member: season.members.first(),
        Round: season.rounds.first(),
        Fixture: a.unplayed(season)[0],
    }
    return [step_url(name, subjects[step.model]) for name, step in STEPS.items()]


def test_a_private_league_does_not_exist_for_outsiders():
    season = a.running(2, league=a.league_of(name="Back Room", is_public=False))
    a.seat(a.unplayed(season)[0])
    rival, steps = a.organiser_of(a.league_of()), [*steps_in(season), reverse("season-roster", args=[season.pk])]
    before = everything()
    for client in map(client_for, (None, guest(), rival)):
        assert {client.get(url).status_code for url in pages_of(season)} == {404}
        assert client.get(season.get_absolute_url(), headers={"HX-Request": "true"}).status_code == 404
        assert not any("Back Room" in client.get(url).text for url in ("/", "/leagues/", "/api/v1/leagues"))
    assert {ask(url).status_code for url in steps for ask in (client.get, client.post)} == {404}
    assert everything() == before
    for client in map(client_for, (season.members.first().player, a.organiser_of(season), a.person(is_staff=True))):
        pages = [url for url in pages_of(season) if not url.startswith("/api/")]  # the API goes by tokens
        assert {client.get(url).status_code for url in pages} == {200}


def test_a_drafts_pairings_are_seen_only_by_organisers():
    season = a.start(a.season_of(2))
    fixture, player = Fixture.objects.get(), season.members.first().player
    client, link = client_for(player), fixture.get_absolute_url()
    for url in "/leagues/", client.get("/leagues/").context["feed"], *pages_of(season):
        text = page(player, url)
        assert link not in text
        assert fixture.side_names()[0].replace("&", "&amp;") + " vs. " not in text
    assert len(page(player, reverse("season-results-csv", args=[season.pk])).splitlines()) == 1
    steps = [step_url(name, fixture) for name, step in STEPS.items() if step.model is Fixture]
    assert {client.get(url).status_code for url in (link, *steps)} == {404}
    assert link in page(a.organiser_of(season), fixture.round.get_absolute_url())
    page(a.organiser_of(season), link)


def test_a_duplicate_rounds_seed_and_scores_show_nowhere_until_it_closes():
    season = a.running(4, duplicate_hands=2)
    (played, other), staff = a.unplayed(season), a.person(is_staff=True)
    state, round_ = a.play(played), played.round
    Fixture.objects.filter(pk=played.pk).update(points=[717.25, 313.25])  # figures that no page has by chance
    urls = [*pages_of(season), *(step_url(name, played) for name in ("report", "confirm"))]
    for_staff = [
        step_url("correct", played),
        reverse("admin:seasons_round_change", args=[round_.pk]),
        reverse("admin:seasons_fixture_change", args=[played.pk]),
    ]
    for player, addresses in (a.players_at(other)[0], urls), (staff, urls + for_staff):
        client = client_for(player)
        for url in addresses:
            text = client.get(url).text
            assert not [secret for secret in (round_.seed, "717.25", "313.25") if secret in text], url
        assert client.get(reverse("table", args=[state.id])).status_code == 403
    assert season.league.log.first().text == f"Round 1: {played}: played."
    guess = {"seed__startswith": round_.seed[0]}
    assert client_for(staff).get(reverse("admin:seasons_round_changelist"), guess).status_code == 400

    a.play(other)
    assert "717.25" in page(None, reverse("season-results-csv", args=[season.pk]))
    page(None, reverse("table", args=[state.id]))


@pytest.mark.parametrize("format", ["double-round-robin", "swiss", "rotation"])
def test_every_page_of_a_finished_season_with_byes_and_a_knockout_can_be_read(format):
    season = a.finish(a.running(5 if format == "rotation" else 3, format, knockout=2, round_count=2))
    list(nightly.run())
    client = client_for(a.organiser_of(season))
    assert {client.get(url).status_code for url in pages_of(season)} == {200}
    champion = season.entries.filter(is_champion=True).first()
    assert champion.members.first().name in page(None, season.league.get_absolute_url())


@pytest.mark.parametrize("part", ["standings", "results"])
def test_a_name_like_a_formula_stays_text_in_an_export(part):
    season, names = a.season_of(0, divisions=["@Top"]), ["=1+1", "+1", "-1", '=A1;"Zoë",\n=2']
    for name in names:
        a.enter(season, team=name)
    a.publish(a.start(season))
    a.rule(a.unplayed(season)[0], [-30, 500])
    content = client_for().get(reverse(f"season-{part}-csv", args=[season.pk])).content.decode("utf-8-sig")
    cells = {cell for row in csv.reader(io.StringIO(content), quoting=csv.QUOTE_NONNUMERIC) for cell in row}
    assert {f"'{name}" for name in (*names, "@Top")} | {-30} <= cells


def test_hostile_names_stay_text_on_every_page():
    bad, staff = '"><img src=x> %(x)s {0}', a.person(is_staff=True)
    season = a.season_of(0, league=a.league_of(name=bad, description=bad), name=bad, divisions=[bad], knockout=2)
    player = a.enter(season, team=bad).members.first().player
    members = [Member(roster_name=bad, email=f"{name}@example.org") for name in "xy"]
    entering.add_entry(staff, season, members, "", None, bad)
    a.publish(a.start(season))
    recording.report(player, a.unplayed(season)[0], [1, 2])

    def check(reader, urls):
        client = client_for(reader)
        for response in map(client.get, urls):
            assert response.status_code == 200
            assert "html" not in response["Content-Type"] or "<img src=x" not in response.text, response.request

    lists = [reverse(f"admin:seasons_{name}_changelist") for name in ("season", "entry", "fixture", "logentry")]
    check(staff, [*steps_in(season), *pages_of(season), *lists, invitation_path(members[0])])
    check(player, ["/leagues/", *pages_of(season)])
    check(None, pages_of(a.finish(season)))


def test_junk_in_any_form_is_never_a_server_error():
    season = a.running(2)
    player = season.members.first().player
    player.is_staff = True
    player.save()
    client = client_for(player)
    for url in steps_in(season):
        fields = client.get(url).context["form"].fields
        for junk in ("a\0b", HUGE, "0001-01-01T00:00+14:00", "9999-12-31") if fields else ():
            with transaction.atomic():
                assert client.post(url, dict.fromkeys(fields, junk)).status_code in (200, 302), url
                transaction.set_rollback(True)


def test_junk_in_any_address_is_never_a_server_error():
    season, client = a.running(2), client_for(a.person(is_staff=True))
    for junk in HUGE, "%00", "-1":
        missing = [f"/leagues/{path}/{junk}/" for path in ("seasons", "fixtures", "join", "invitations", "do/void")]
        missing += [f"/leagues/{junk}/", f"/leagues/calendars/{junk}.ics", f"/api/v1/leagues/{junk}/standings"]
        assert {client.get(url).status_code for url in missing} == {404}
        page(None, f"/leagues/seasons/{season.pk}/schedule/?round={junk}&page={junk}")
        assert client.get(f"/api/v1/leagues?limit={junk}&offset={junk}").status_code == 422
        for query in "season/?status__exact=", "season/?league__id__exact=", "league/?q=":
            assert client.get(f"/admin/seasons/{query}{junk}").status_code < 500


def test_the_routes_list_leagues_and_standings_with_a_limit_and_an_offset():
    season, client = a.running(3), client_for()
    fixture = a.rule(a.unplayed(season)[0], [500, 300])
    a.league_of(name="Wednesday League")
    assert client.get("/api/v1/leagues?limit=1").json() == [{"slug": "tuesday-league", "name": "Tuesday League"}]
    assert [league["slug"] for league in client.get("/api/v1/leagues?offset=1").json()] == ["wednesday-league"]
    assert client.get("/api/v1/leagues/wednesday-league/standings").json() == []

    rows = client.get("/api/v1/leagues/tuesday-league/standings").json()
    first = {"division": "Main", "rank": 1, "name": fresh(fixture).side_names()[0]}
    assert rows[0].items() >= (first | {"played": 1, "wins": 1, "draws": 0, "losses": 0}).items()
    assert client.get("/api/v1/leagues/tuesday-league/standings?limit=1&offset=1").json() == [rows[1]]


def test_more_entries_take_no_more_queries():
    def queries(entries):
        season = a.running(entries)
        a.rule(a.unplayed(season)[0])
        entering.sign_up(a.person(), season, a.person())
        client, counts = client_for(a.organiser_of(season)), {}
        for name in SEASON_PAGES:
            with CaptureQueriesContext(connection) as made:
                client.get(reverse(name, args=[season.pk]))
            counts[name] = len(made)
        return counts

    assert queries(4) == queries(9)
