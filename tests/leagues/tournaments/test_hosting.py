"""Setting a tournament up, entering it, and what its host can do."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from games.live.refusals import BadRequest, Forbidden, NotFound, Refused, TooMany
from games.players.accounts.blocks import block
from games.players.accounts.erasure import erase
from games.players.signals import guest_claimed
from games.tables.models import Table
from leagues.ratings.ledger import rate_ended_games
from leagues.ratings.models import Rating
from leagues.seasons.models import League
from leagues.tournaments import controls, entering, setup
from leagues.tournaments.access import listed_for
from leagues.tournaments.models import Tournament
from leagues.tournaments.queries import entrant_of, log_of
from tests.games.tables.builders import client_for, guest, guests, latest, member, play_out_the_hand, run_due
from tests.leagues.tournaments.builders import (
    enter_pair,
    game_of,
    hosted,
    playing,
    podium,
    start,
    started,
    table_of_team,
    team,
    tick,
    wait,
    win,
)

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("settings", "error", "why"),
    [
        ({"rules": "cutthroat"}, BadRequest, "four players in pairs"),
        ({"rules": {"fixed_hands": 4}}, BadRequest, "needs a winner"),
        ({"clock": 0}, BadRequest, "needs a turn clock"),
        ({"size": 129}, BadRequest, "2 to 128 pairs"),
        ({"admission": "league"}, BadRequest, "Choose the league"),
        ({"rated": True}, Forbidden, "can make a tournament rated"),
        ({"repeat": 1}, Forbidden, "daily"),
    ],
)
def test_settings_that_cannot_work_are_refused(settings, error, why):
    with pytest.raises(error, match=why):
        hosted(**settings)


def test_a_member_hosts_three_at_a_time_and_a_guest_none():
    host = member()
    first, *_others = (hosted(host=host) for _ in range(setup.MOST_HOSTED))
    with pytest.raises(Refused, match="hosting 3 tournaments already"):
        hosted(host=host)
    controls.cancel(host, first)
    hosted(host=host)
    with pytest.raises(Forbidden, match="Register"):
        hosted(host=guest())


def test_making_and_canceling_tournaments_over_and_over_is_limited(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"tournaments": "1/day"}
    host = hosted().host
    with pytest.raises(TooMany):
        hosted(host=host)
    hosted()


def test_one_for_whoever_has_the_link_is_listed_only_to_its_own_people():
    tournament, ann = hosted(admission="link"), guest()
    entering.enter(ann, tournament)
    assert [listed_for(who).count() for who in (None, guest(), ann, tournament.host)] == [0, 0, 1, 1]


def test_who_cannot_enter():
    host, blocked = member("Ann"), member("Bob")
    block(host, blocked)
    tournament = hosted(host=host, members_only=True)
    for player, why in (guest(), "registered members"), (blocked, "You cannot enter"):
        with pytest.raises(Forbidden, match=why):
            entering.enter(player, tournament)


def test_an_invitation_holds_a_place_and_works_once():
    tournament, (ann, bob, cat, dan, eli) = hosted(size=2), guests(5)
    invitation = entering.enter(ann, tournament, with_partner=True).invitation
    assert entering.enter(ann, tournament, with_partner=True).invitation == invitation
    entering.enter(cat, tournament)
    with pytest.raises(Refused, match="one place left"):
        entering.enter(dan, tournament, with_partner=True)
    entering.enter(dan, tournament)
    with pytest.raises(Refused, match="full"):
        entering.enter(eli, tournament)
    assert entering.accept(bob, tournament, invitation).name == "Ann & Bob"
    with pytest.raises(NotFound, match="has been used"):
        entering.accept(eli, tournament, invitation)


def test_a_block_parts_a_pair_before_the_draw():
    tournament, (ann, bob) = hosted(), guests(2)
    enter_pair(tournament, ann, bob)
    block(ann, bob)
    assert entrant_of(tournament, ann).entry != entrant_of(tournament, bob).entry


def test_only_its_host_or_the_staff_can_run_it():
    tournament = started()
    with pytest.raises(Forbidden):
        controls.set_paused(member("Bob"), tournament, True)
    controls.set_paused(member("Boss", is_staff=True), tournament, True)
    assert playing(win(tournament, "T1", "T2")) == []
    controls.set_paused(tournament.host, tournament, False)
    assert playing(tick(tournament)) == ["T1 T2"]
    assert [line.text for line in log_of(tournament)[:2]] == ["Resumed the tournament.", "Paused the tournament."]


def test_a_removed_pair_forfeits_and_cannot_come_back():
    tournament = started()
    table, removed = table_of_team(tournament, "T1"), team(tournament, "T1")
    controls.remove(tournament.host, tournament, removed.pk, "Table talk")
    assert (latest(table).winner, log_of(tournament)[0].reason) == (1, "Table talk")
    assert playing(win(tournament, "T2")) == ["T4 T2"]
    with pytest.raises(Forbidden, match="removed you"):
        entering.rejoin(removed.players[0], tournament)


def test_someone_swapped_in_sits_down_at_the_next_deal_so_a_host_can_see_no_other_seats_cards():
    tournament = started(pairs=2)
    table, host = table_of_team(tournament, "T1"), tournament.host
    leaver = team(tournament, "T1").players[0]
    controls.swap(host, tournament, entrant_of(tournament, leaver).pk, host)
    assert [latest(table).seat_of(player.pk) for player in (leaver, host)] == [None, None]
    play_out_the_hand(table)
    assert run_due(table).seat_of(host.pk) == 0


def test_someone_who_is_given_a_place_is_not_seated_until_they_check_in():
    tournament, mia = started(), member()
    leaver = team(tournament, "T1").players[1]
    controls.swap(tournament.host, tournament, entrant_of(tournament, leaver).pk, mia)
    final = table_of_team(win(tournament, "T1", "T2"), "T1")
    assert (final.seat_of(mia.pk), final.handovers, mia.notices.count()) == (None, (), 1)
    entering.check_in(mia, tournament)
    assert latest(final).handovers == ((2, mia.pk),)


def test_a_correction_says_what_it_undoes_and_does_only_that():
    tournament = started()
    semifinal = game_of(tournament, "T1")
    final = game_of(win(tournament, "T1", "T2"), "T1")
    assert controls.undone_by(tournament, semifinal, 0) == []
    assert controls.undone_by(tournament, semifinal, 1) == [final]
    with pytest.raises(Refused, match="other games than you were shown"):
        controls.correct(tournament.host, tournament, semifinal.pk, 1)

    controls.correct(tournament.host, tournament, semifinal.pk, 1, undoing=[final.pk])
    assert log_of(tournament)[0].text == "Ruled T1 vs. T4 a win for T4. Undid T1 vs. T2."
    assert (playing(tick(tournament)), latest(final.table).status) == (["T4 T2"], "aborted")


def test_correcting_a_finished_tournament_changes_its_champion_or_opens_it_again():
    tournament = win(started(), "T1", "T2", "T1")
    semifinal, _other, final = tournament.games.all()
    controls.correct(tournament.host, tournament, final.pk, 1)
    assert (tournament.status, podium(tournament)[0]) == ("finished", "T2")
    assert "T2 won the tournament" in team(tournament, "T1").players[0].notices.first().text
    controls.correct(tournament.host, tournament, semifinal.pk, 1, undoing=[final.pk])
    assert (playing(tick(tournament)), tournament.entries.exclude(place=None).count()) == (["T4 T2"], 0)


def test_canceling_stops_its_tables_and_can_end_its_series():
    tournament = started(repeat=7)
    table = table_of_team(tournament, "T1")
    controls.cancel(tournament.host, tournament, whole_series=True)
    assert latest(table).status == "aborted"
    assert list(Tournament.objects.values_list("status", flat=True)) == ["cancelled"] * 2


def test_starting_early_first_gives_five_minutes_to_check_in(timeline):
    tournament = hosted(starts_at=timezone.now() + timedelta(days=1))
    controls.start_now(tournament.host, tournament)
    assert (tick(tournament).start - timezone.now(), tournament.is_checking_in) == (timedelta(minutes=5), True)


def test_a_place_follows_a_guest_who_registers_and_a_name_goes_with_its_account():
    tournament, mia = started(pairs=3), member()
    visitor = team(tournament, "T2").players[0]
    guest_claimed.send(None, guest=visitor, member=mia)
    assert table_of_team(tournament, "T2").seat_of(mia.pk) == 0
    tournament.entries.update(team="")
    erase(mia)
    assert log_of(tournament)[0].text.startswith("Withdrew Deleted player & ")


def rated_with_its_host_playing():
    tournament = hosted(host=member("Boss", is_staff=True), rated=True)
    enter_pair(tournament, tournament.host, member("Pal"), team="T1")
    for number in 2, 3, 4:
        enter_pair(tournament, member(f"A{number}"), member(f"B{number}"), team=f"T{number}")
    return start(tournament)


def test_a_host_can_neither_stop_a_rated_game_of_their_own_nor_move_a_rating_by_removing_a_pair():
    tournament = rated_with_its_host_playing()
    host = tournament.host
    for step in (
        partial(controls.remove, host, tournament, team(tournament, "T4").pk),
        partial(controls.correct, host, tournament, game_of(tournament, "T1").pk, 0),
        partial(controls.cancel, host, tournament),
    ):
        with pytest.raises(Refused, match="rated game of your own"):
            step()
    controls.remove(host, tournament, team(tournament, "T3").pk)
    rate_ended_games()
    assert (playing(win(tournament, "T1")), Rating.objects.filter(player__username="A3").count()) == (["T1 T2"], 0)


def test_a_knockout_is_played_again_only_within_the_hour_and_unrated(timeline):
    tournament = win(rated_with_its_host_playing(), "T1", "T2", "T1")
    first, second, final = tournament.games.all()
    controls.correct(tournament.host, tournament, first.pk, 1, undoing=[final.pk])
    assert not table_of_team(tick(tournament), "T4").terms.rated
    final = game_of(tournament, "T4")
    win(tournament, "T4")
    timeline.skip(minutes=61)
    with pytest.raises(Refused, match="over an hour ago"):
        controls.correct(tournament.host, tournament, second.pk, 1, undoing=[final.pk])


@pytest.mark.parametrize(("is_removed", "champion"), [(False, "T1"), (True, "T2")])
def test_a_leader_who_leaves_early_keeps_the_title_and_one_who_is_removed_does_not(is_removed, champion):
    tournament = win(started("swiss", 4, rounds=1), "T1")
    if is_removed:
        controls.remove(tournament.host, tournament, team(tournament, "T1").pk)
    else:
        entering.withdraw(team(tournament, "T1").players[0], tournament)
    assert podium(win(tournament, "T2"))[0] == champion


def test_an_arena_goes_on_when_time_is_added_after_a_game_was_dropped(timeline):
    tournament = started("arena", 2, minutes=5)
    wait(timeline, tournament, 285)
    timeline.skip(seconds=16)
    controls.set_paused(tournament.host, tournament, True)
    win(tournament, "T1")
    controls.add_time(tournament.host, tournament, 5)
    controls.set_paused(tournament.host, tournament, False)
    assert [game.outcome for game in tick(tournament).games.all()] == ["void", ""]


def test_a_leagues_log_and_replays_keep_a_hidden_tournament_out():
    boss = member("Boss", is_staff=True)
    league = League.objects.create(name="Club", slug="club")
    tournament = started(host=boss, league=league)
    assert not league.log.exists()
    for hidden, listing in (True, (False, "")), (False, (True, "club")):
        controls.set_hidden(boss, tournament, hidden)
        assert set(Table.objects.values_list("public", "event_tag")) == {listing}


def test_a_series_cannot_be_hurried_past_the_limit_on_hosting():
    tournament = hosted(repeat=7, bots="lines", size=2)
    for _ in range(setup.MOST_HOSTED):
        if tournament.previous:
            controls.start_now(tournament.host, tournament)  # which opens its check-in
        entering.enter(guest(), tournament)
        tournament = start(tournament).next
    with pytest.raises(Refused, match="hosting 3 tournaments already"):
        controls.start_now(tournament.host, tournament)


def test_someone_who_entered_alone_can_still_bring_a_partner():
    tournament, (ann, bob) = hosted(), guests(2)
    entering.enter(ann, tournament)
    entering.bring_partner(ann, tournament)
    assert entering.accept(bob, tournament, tournament.entries.get().invitation).name == "Ann & Bob"


def test_lines_of_bots_keep_no_late_entry_out():
    tournament = hosted("arena", bots="lines", size=2)
    entering.enter(guest(), tournament)
    entering.enter(late := guest(), start(tournament))
    assert entrant_of(tick(tournament), late).entry.status == "playing"


def test_a_place_that_changed_hands_names_both_and_one_with_no_games_left_cannot():
    tournament = win(started(), "T1")
    tournament.entries.filter(team="T1").update(team="")
    place = tournament.entrants.filter(entry__seed=1).first()
    controls.swap(tournament.host, tournament, place.pk, member("Sue"))
    assert tournament.entrants.get(pk=place.pk).name == f"Sue, for {place.name}"
    with pytest.raises(Refused, match="no more games"):
        controls.swap(tournament.host, tournament, team(tournament, "T4").entrants.first().pk, member("Tom"))


def test_a_page_that_opens_after_the_call_to_the_table_is_called_too(sockets):
    tournament = started(pairs=2)
    page = sockets.open("/ws/notices", client_for(team(tournament, "T1").players[0]))
    page.wait_for(lambda: "alert" in page.parts)
    assert f'href="/tables/{table_of_team(tournament, "T1").id}/" data-summons' in page.parts["alert"]
