"""Nobody is entered twice, a game stays with those who played it, and a deleted member's name goes."""

from datetime import UTC, datetime, timedelta
from importlib import import_module

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.urls import reverse

from games.friends import friendships
from games.live.refusals import Refused
from games.players.accounts.erasure import erase
from games.players.models import Notice
from leagues.rosters import RosterRow
from leagues.seasons.entries import entering, invitations
from leagues.seasons.entries.importing import import_roster
from leagues.seasons.models import LogEntry, Member
from leagues.seasons.queries import fixtures_of
from leagues.seasons.results import recording
from leagues.seasons.results.exports import results_csv
from leagues.seasons.schedule import arranging, rounds
from tests.games.friends.circles import befriend
from tests.games.tables.pages import told, words_in
from tests.leagues.seasons import builders as a
from tests.leagues.seasons.browsing import attempt, errors_in, form_in, fresh, notices, page, step_url, submit, words

pytestmark = pytest.mark.django_db


def with_roster(*names, **options):
    season = a.season_of(0, **options)
    rows = [RosterRow(row=1, name=name, email=f"{name.split()[0].lower()}@example.com", team="") for name in names]
    import_roster(a.organiser_of(season), season, rows)
    return season


def written(season):
    return [*Notice.objects.values_list("text", flat=True), *season.league.log.values_list("text", flat=True)]


def test_someone_on_the_roster_cannot_be_entered_again_by_any_way():
    season, ann, bob = with_roster("Ann Lee", "Cy Ray"), a.person("Ann"), a.person("Bob")
    assert "on this season's roster" in errors_in(attempt(ann, "sign-up", season))
    assert "already has a place" in errors_in(attempt(bob, "sign-up", season, partner="Ann"))
    with pytest.raises(Refused, match="roster"):
        invitations.accept(ann, entering.sign_up(bob, season).members.get(player=None))
    with pytest.raises(Refused, match="already has a place"):
        entering.add_entry(a.organiser_of(season), season, [Member(email=bob.email), Member()], "", None, "")

    link = invitations.invitation_path(season.members.first())
    assert link not in page(ann, season.get_absolute_url())  # anyone can type an address
    EmailAddress.objects.update_or_create(user=ann, email=ann.email, defaults={"verified": True})
    html = page(ann, season.get_absolute_url())
    assert (link in html, step_url("sign-up", season) in html) == (True, False)


def test_an_organisers_invitation_holds_a_player_back_and_another_players_is_declined():
    season, (ann, bob, cat) = a.season_of(0), map(a.person, ["Ann", "Bob", "Cat"])
    entering.add_entry(a.organiser_of(season), season, [Member(invited=ann), Member()], "", None, "")
    assert "already entered you" in errors_in(attempt(ann, "sign-up", season))
    assert "already has a place" in errors_in(
        attempt(a.organiser_of(season), "add-entry", season, first="Ann", second="Bob")
    )
    with pytest.raises(Refused, match="already has a place"):
        import_roster(a.organiser_of(season), season, [RosterRow(row=1, name="A", email=ann.email, team="")])

    bobs = entering.sign_up(bob, season, cat)
    entering.sign_up(cat, season)
    assert (fresh(bobs).name, len(notices(bob, "Cat has another place"))) == ("Bob & Open place", 1)


@pytest.mark.parametrize(("name", "welcome"), [("Al", "You are in."), ("Cy", "You are on the waiting list")])
def test_whoever_accepts_is_told_where_they_stand_and_their_partner_hears(name, welcome):
    season, partner = with_roster("Al", "Bo", "Cy", "Di", cap=1), a.person()
    member = season.members.get(roster_name=name)
    invitations.accept(partner, member.entry.members.last())
    assert welcome in told(submit(a.person(name), invitations.invitation_path(member)))
    assert len(notices(partner, f"{name} has accepted")) == 1


def test_a_substitute_is_named_in_their_game_alone_and_both_people_are_told():
    season, sub = a.running(4), a.person("Sub")
    fixture = a.unplayed(season)[0]
    place, (absent, _, partner, _) = fixture.places.first(), a.players_at(fixture)
    arranging.substitute(a.organiser_of(season), fixture, place, sub, "Ill")
    a.rule(fixture)

    assert fresh(fixture).side_names()[0] == f"Sub & {partner}"
    assert f"Sub & {partner}" in results_csv(season).decode()
    assert f"Sub for {absent}" in words(None, fixture)
    assert [len(notices(player, f"Sub plays for {absent}")) for player in (absent, sub, partner)] == [1] * 3
    a.publish(season)
    assert f"{absent} & {partner}" in str(fixtures_of(absent).get())


@pytest.mark.parametrize("has_account", [True, False])
def test_a_replaced_players_games_stay_theirs_and_they_are_told(has_account, mailoutbox):
    season, new = with_roster("Ann Lee", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hu"), a.person("Newt")
    member, organiser = season.members.first(), a.organiser_of(season)
    if has_account:
        invitations.accept(a.person("Ann"), member)
    a.publish(a.start(season))
    past = a.rule(member.places.get(fixture__round__number=1).fixture)
    a.publish(season)
    invitations.replace_member(organiser, member, Member(invited=new), "Moved away")
    invitations.accept(new, member)

    assert "Ann Lee & Bo" in words(None, past)
    assert "Newt" not in words(None, past)
    assert results_csv(season).decode().count("Ann Lee & Bo") == 1
    assert [fixture.round.number for fixture in fixtures_of(new)] == [2]
    assert [mail.to for mail in mailoutbox if "the place of Ann Lee" in mail.body] == [["ann@example.com"]]

    recording.restore(organiser, past, "It was never played")
    assert fresh(past).place_of(new)


def test_a_newcomer_settles_a_dispute_that_keeps_the_old_name_and_a_substitute_outlasts_an_undo():
    season, new, sub = a.running(4), a.person("Newt"), a.person("Sub")
    organiser, (disputed, voided) = a.organiser_of(season), a.unplayed(season)
    old, opponent, *_ = a.players_at(disputed)
    recording.report(old, disputed, [500, 300]), recording.dispute(opponent, disputed, "No")
    arranging.substitute(organiser, voided, voided.places.first(), sub, "Ill")
    recording.void(organiser, voided, "A slip")
    for fixture, player in (disputed, new), (voided, a.person()):
        member = fixture.places.first().member
        invitations.replace_member(organiser, member, Member(invited=player), "Gone")
        invitations.accept(player, member)
    recording.restore(organiser, voided, "Undone")

    assert (a.players_at(fresh(disputed))[0], a.players_at(fresh(voided))[0]) == (new, sub)
    assert str(fixtures_of(new).get()).startswith(f"{old} &")
    a.seat(fresh(disputed))
    assert str(fresh(disputed)).startswith("Newt &")


def test_a_common_start_and_the_log_are_in_the_readers_own_zone(timeline):
    timeline.traveller.move_to(datetime(2031, 1, 6, 12, tzinfo=UTC))
    season = a.start(a.season_of(2, time_zone="Europe/Paris"))
    round_, organiser, player = season.rounds.get(), a.organiser_of(season), season.members.first().player
    type(player).objects.filter(pk=player.pk).update(time_zone="America/New_York")
    start = datetime(2031, 1, 7, 19, tzinfo=UTC)
    rounds.set_dates(organiser, round_, round_.opens_on, start.date(), start, "")
    a.publish(season)
    rounds.set_dates(organiser, round_, round_.opens_on, start.date(), start + timedelta(hours=1), "Later")

    ends = [text.partition("by ")[2] for text in notices(player, "All tables")]
    assert ends == [f"Tue, Jan 7, 2031. All tables start at Tue, Jan 7, 2031, {hour}:00 PM EST." for hour in (3, 2)]
    log = reverse("league-log", args=[season.league.slug])
    assert "Mon, Jan 6, 2031, 7:00 AM EST" in words_in(page(player, log))
    assert all(
        text in words_in(page(None, log)) for text in ("Jan 6, 2031, 1:00 PM CET", "start at Tue, Jan 7, 2031, 9:00 PM")
    )


def test_a_deleted_members_names_leave_notices_and_logs_and_other_peoples_stay():
    season, elsewhere = with_roster("Ann Lee", "Bo"), a.season_of(0, league=a.league_of(name="Other"))
    ann, anna, organiser = a.person("Ann.L"), a.person("Ann.La"), a.organiser_of(season)
    member = season.members.first()
    invitations.accept(bo := a.person(), season.members.last())
    invitations.accept(ann, member)
    a.enter(season, anna), a.enter(season), a.enter(season), a.enter(elsewhere, team="Ann Lee")
    a.publish(a.start(season))
    past = a.rule(fixtures_of(ann).get())
    invitations.replace_member(organiser, member, Member(invited=a.person()), "Ann Lee is away")
    befriend(bo, ann), friendships.ask(ann, anna)
    erase(ann)

    left = " ".join([*written(season), *season.league.log.values_list("reason", flat=True), words(None, past)])
    assert ("Ann Lee" in left, "Ann.L " in left) == (False, False)
    assert all(name in left for name in ("Deleted player & Bo", "Ann.La &", "Deleted player is away"))
    assert LogEntry.objects.filter(league=elsewhere.league, text__contains="Ann Lee").exists()


@pytest.mark.parametrize("name", ["Jan", "500", "Round"])
def test_a_name_that_is_also_a_word_takes_nothing_else_with_it(name, timeline):
    timeline.traveller.move_to(datetime(2031, 1, 6, 12, tzinfo=UTC))
    season = a.season_of(3)
    a.enter(season, player := a.person(name), a.person("Bo"))
    a.publish(a.start(season))
    a.rule(fixtures_of(player).get())
    player.notices.all().delete()
    before = written(season)
    erase(player)
    assert written(season) == [text.replace(f"{name} & Bo", "Deleted player & Bo") for text in before]


def test_a_roster_name_goes_though_its_place_went_first():
    season, renee = with_roster("Renee Adams", "Bo", format="rotation"), a.person()
    invitations.accept(renee, member := season.members.first())
    entering.withdraw(renee, member.entry, "Busy")
    assert "Renee Adams" in " ".join(written(season))
    erase(renee)
    assert "Renee" not in " ".join(written(season))


def test_the_upgrade_marks_the_names_in_older_sentences():
    season, (ann, bob, the) = with_roster("Ann Lee", "Jo Ann Lee"), map(a.person, ["Ann", "Bob", "The"])
    invitations.accept(ann, season.members.first())
    LogEntry.objects.create(league=season.league, text="Ann Lee & Jo Ann Lee is out of Spring.")
    for text in "Ann is now your friend.", "The staff say: no", "Tuesday League: Ann entered a result.":
        Notice.objects.create(player=bob, text=text)
    import_module("leagues.seasons.migrations.0003_mark_names").mark_names(apps, None)
    erase(ann), erase(the)
    assert season.league.log.first().text == "Deleted player & Jo Ann Lee is out of Spring."
    assert [notice.text for notice in bob.notices.order_by("pk")] == [
        *("Deleted player is now your friend.", "The staff say: no"),
        "Tuesday League: Deleted player entered a result.",
    ]


def test_the_admin_lists_a_seasons_own_fields_before_its_rules():
    url = reverse("admin:seasons_league_step", args=[a.league_of().pk, "new-season"])
    names = [name for name in form_in(page(a.person(is_staff=True), url)) if name != "csrfmiddlewaretoken"]
    assert names[:5] == ["name", "starts_on", "ends_on", "time_zone", "format"]
