from datetime import timedelta
from random import Random

import pytest

from games.live.refusals import BadRequest, Forbidden, Refused
from games.players.accounts.erasure import erase
from leagues.pairing.events import Format
from leagues.tournaments import controls, entering
from leagues.tournaments.hall import directing, entries, results
from leagues.tournaments.hall.directing import Volunteer
from leagues.tournaments.hall.entries import Names
from leagues.tournaments.hall.results import Result
from leagues.tournaments.models import Status
from leagues.tournaments.queries import entries_of, log_of, unfinished
from tests.games.tables.builders import guest, member
from tests.leagues.tournaments.builders import podium, team, wait
from tests.leagues.tournaments.hall.halls import at_tables, drawn, hall, last_game_of, pair, up_next, win

pytestmark = pytest.mark.django_db


def confirmed(step):
    """It returns the games that the director was warned of."""
    with pytest.raises(controls.Unconfirmed) as warning:
        step(())
    step([game.pk for game in warning.value.games])
    return warning.value.games


@pytest.mark.parametrize("format_", Format)
def test_every_format_reaches_a_champion_with_no_table_idle_or_shared(format_, timeline):
    tournament, chance = drawn(format_.value, pairs=5, tables=2, rounds=2, minutes=10), Random(0)
    while tournament.status == Status.RUNNING:
        seated = list(unfinished(tournament).exclude(table_number=None))
        assert {game.table_number for game in seated} <= {1, 2}
        assert len(seated) == min(2, unfinished(tournament).count()) > 0
        timeline.traveller.shift(timedelta(minutes=2))
        result = Result(chance.sample(range(-100, 300), 2))
        assert not results.enter_round(tournament.host, tournament, {chance.choice(seated).pk: result})
    assert [entry.place for entry in entries_of(tournament).values()].count(1) == 1


def test_it_waits_for_its_director_however_long_and_takes_nobody_online(timeline):
    tournament = hall()
    timeline.traveller.shift(timedelta(days=3))
    assert (wait(timeline, tournament, 15).status, tournament.due_at) == (Status.OPEN, None)
    with pytest.raises(Refused, match="see its director"):
        entering.enter(guest(), tournament)


def test_games_wait_for_a_free_table_and_their_clock_starts_there(timeline):
    tournament = drawn(pairs=8, tables=2, minutes=30)
    assert (at_tables(tournament), up_next(tournament)) == ({1: "T1 T8", 2: "T4 T5"}, ["T2 T7", "T3 T6"])
    first = last_game_of(tournament, "T1").deadline
    timeline.traveller.shift(timedelta(minutes=20))
    win(tournament, "T5")
    assert at_tables(tournament) == {1: "T1 T8", 2: "T2 T7"}
    assert (last_game_of(tournament, "T2").deadline - first, tournament.lost) == (timedelta(minutes=20), timedelta(0))
    directing.set_tables(tournament.host, tournament, 3)
    assert at_tables(tournament)[3] == "T3 T6"


def test_those_who_came_alone_are_paired_and_an_odd_one_stops_the_draw():
    tournament = hall(pairs=1)
    assert entries.add(tournament.host, tournament, [Names(["Kim"]), Names(["Lee"]), Names(["Max"]), pair(1)]) == [
        pair(1)
    ]
    with pytest.raises(Refused, match="Max has no partner"):
        directing.make_the_draw(tournament.host, tournament)
    entries.mark_no_show(tournament.host, tournament, team(tournament, "Max").pk)
    directing.make_the_draw(tournament.host, tournament)
    assert at_tables(tournament) == {1: "T1 Kim & Lee"}


def test_a_walk_in_takes_an_unused_bye_with_no_question_asked():
    tournament = drawn("double", pairs=13, tables=4)
    win(tournament, "T8")
    entries.add(tournament.host, tournament, [pair(14)])
    assert "T3 T14" in up_next(tournament)


def test_a_walk_in_makes_a_full_bracket_larger_and_keeps_what_was_played():
    tournament = drawn(pairs=4)
    win(tournament, "T2")
    stopped = confirmed(lambda undoing: entries.add(tournament.host, tournament, [pair(5)], undoing))
    assert [game.table_number for game in stopped] == [1]
    assert at_tables(tournament) == {1: "T4 T5"}
    win(tournament, "T5", "T5", "T5")
    assert podium(tournament)[:2] == ["T5", "T2"]


def test_a_walk_in_is_refused_whole_once_a_played_game_would_have_to_go():
    tournament = drawn(pairs=4)
    win(tournament, "T1")
    with pytest.raises(Refused, match="too late to fit T5 in"):
        entries.add(tournament.host, tournament, [pair(5)])
    assert len(entries_of(tournament)) == 4


def test_a_walk_in_can_take_the_place_of_a_no_show_who_has_forfeited():
    tournament = drawn(pairs=4)
    director = tournament.host
    absent = team(tournament, "T4").pk
    entries.mark_no_show(director, tournament, absent)
    assert at_tables(tournament) == {2: "T2 T3"}
    entries.rename(director, tournament, absent, pair(9))
    entries.bring_back(director, tournament, absent)
    results.reopen(director, tournament, last_game_of(tournament, "T9").pk, "They came")
    assert at_tables(tournament) == {1: "T1 T9", 2: "T2 T3"}


def test_a_round_keeps_its_sound_results_and_says_what_is_wrong_with_the_rest():
    tournament = drawn(pairs=8, tables=4)
    one, two, three, four = (game.pk for game in tournament.games.all())
    round_ = {one: Result([310, -40]), two: Result([200, 200]), three: Result([300, 100], 1), four: Result(winner=1)}
    for _twice in range(2):
        refusals = results.enter_round(tournament.host, tournament, round_)
        assert {pk: str(refusal)[:20] for pk, refusal in refusals.items()} == {
            two: "The scores are level",
            three: "By these rules the h",
        }
    assert [it.text for it in log_of(tournament) if "beat" in it.text] == ["T6 beat T3.", "T1 beat T8, 310 to −40."]


def test_a_side_can_win_with_fewer_points_where_the_rules_allow_it():
    tournament = drawn(pairs=2, rules="jjd")
    assert not results.enter_round(tournament.host, tournament, {tournament.games.get().pk: Result([300, 130], 1)})
    assert podium(tournament) == ["T2", "T1"]


def test_only_a_change_takes_a_reason_and_it_says_what_it_undoes():
    tournament = drawn(pairs=4)
    game = win(tournament, "T2", "T1")
    assert not results.enter_round(tournament.host, tournament, {game.pk: Result([300, 100])})
    assert "give a reason" in str(
        results.enter_round(tournament.host, tournament, {game.pk: Result([100, 300])})[game.pk]
    )
    win(tournament, "T1")
    confirmed(lambda undoing: results.change(tournament.host, tournament, game.pk, Result([100, 300]), "Slip", undoing))
    assert (tournament.status, at_tables(tournament)) == (Status.RUNNING, {1: "T4 T2"})


@pytest.mark.parametrize("format_", ["single", "swiss", "arena"])
def test_a_reopened_game_gets_its_table_back_and_what_was_drawn_from_it_goes(format_):
    tournament = drawn(format_, pairs=4)
    before = at_tables(tournament)[1]
    game = win(tournament, "T3", "T1")
    confirmed(lambda undoing: results.reopen(tournament.host, tournament, game.pk, "Wrong table", undoing))
    assert at_tables(tournament)[1] == before
    seated = [pk for it in unfinished(tournament) for pk in it.meeting.entries]
    assert len(seated) == len(set(seated))


def test_an_arena_waits_for_word_of_the_games_that_were_at_tables_when_it_closed(timeline):
    tournament = drawn("arena", pairs=6, tables=2, minutes=10)
    timeline.traveller.shift(timedelta(minutes=10))
    assert (sorted(at_tables(wait(timeline, tournament, 15))), up_next(tournament)) == ([1, 2], [])
    win(tournament, "T2")
    results.leave_unfinished(tournament.host, tournament, last_game_of(tournament, "T3").pk)
    assert (tournament.status, podium(tournament)[0]) == (Status.FINISHED, "T2")


def test_a_volunteer_enters_results_only_while_their_link_stands():
    tournament = drawn(pairs=4)
    one, two = ({game.pk: Result(winner=0)} for game in tournament.games.all())
    for outsider in Volunteer(""), member("Zed"):
        with pytest.raises(Forbidden):
            results.enter_round(outsider, tournament, one)
    directing.set_volunteers(tournament.host, tournament, True)
    volunteer = Volunteer(tournament.volunteer_key)
    assert not results.enter_round(volunteer, tournament, one)
    directing.set_volunteers(tournament.host, tournament, False)
    with pytest.raises(Forbidden, match="no longer"):
        results.enter_round(volunteer, tournament, two)


@pytest.mark.parametrize(
    ("names", "why"), [(Names([" "]), "Type a name"), (Names("ABC"), "too many"), (Names(["x" * 81]), "at most 80")]
)
def test_names_that_cannot_be_an_entry_are_refused(names, why):
    tournament = hall(pairs=0)
    with pytest.raises(BadRequest, match=why):
        entries.add(tournament.host, tournament, [pair(1), names])
    assert not tournament.entries.exists()


def test_a_hall_whose_director_has_gone_is_canceled():
    tournament = drawn()
    erase(tournament.host)
    tournament.refresh_from_db()
    assert (tournament.status, at_tables(tournament)) == (Status.CANCELLED, {})


def test_a_game_that_is_reopened_much_later_waits_its_turn_and_has_a_new_clock(timeline):
    tournament = drawn(pairs=8, tables=1, minutes=30)
    game = win(tournament, "T1")
    timeline.traveller.shift(timedelta(minutes=35))
    results.reopen(tournament.host, tournament, game.pk, "Never played")
    assert (at_tables(tournament), up_next(tournament)[0]) == ({1: "T4 T5"}, "T1 T8")
    win(tournament, "T4")
    assert last_game_of(tournament, "T1").deadline == tournament.own_time() + timedelta(minutes=30)


def test_an_arena_goes_on_after_a_reopened_game_has_wiped_out_one_that_was_not_the_last():
    tournament = drawn("arena", pairs=8, tables=4)
    first = win(tournament, "T1")
    win(tournament, "T3", "T5", "T7")
    confirmed(lambda undoing: results.reopen(tournament.host, tournament, first.pk, "Wrong table", undoing))
    assert unfinished(win(tournament, "T2").tournament).count() == 4


def test_a_no_show_that_ended_the_tournament_can_be_undone_and_a_champions_name_mended():
    tournament = drawn(pairs=2)
    director, absent = tournament.host, team(tournament, "T2").pk
    entries.mark_no_show(director, tournament, absent)
    entries.rename(director, tournament, team(tournament, "T1").pk, pair(9))
    assert (tournament.status, podium(tournament)[0]) == (Status.FINISHED, "T9")
    entries.bring_back(director, tournament, absent)
    results.reopen(director, tournament, tournament.games.get().pk, "They were in the kitchen")
    assert at_tables(tournament) == {1: "T9 T2"}


def test_nobody_is_entered_again_and_a_name_that_stands_twice_is_pointed_out():
    tournament = hall(pairs=1)
    entries.add(tournament.host, tournament, alone := [Names(["Kim"]), Names(["Lee"])])
    directing.make_the_draw(tournament.host, tournament)
    assert entries.add(tournament.host, tournament, alone) == alone
    confirmed(lambda undoing: entries.add(tournament.host, tournament, [Names(["kim", "Zed"])], undoing))
    assert entries.namesakes(entries_of(tournament).values()) == ["kim"]


def test_a_corrected_sheet_gives_those_who_were_alone_their_partners_and_the_list_can_be_cleared():
    tournament = hall(pairs=0)
    entries.add(tournament.host, tournament, [Names(["A1"]), Names(["B1"]), Names(["A2"]), Names(["Kim"])])
    assert entries.add(tournament.host, tournament, [pair(1), pair(2)]) == []
    assert [entry.name for entry in entries_of(tournament).values()] == ["Kim", "T1", "T2"]
    entries.clear(tournament.host, tournament)
    assert not tournament.entrants.exists()
    with pytest.raises(Refused, match="draw has been made"):
        entries.clear((under_way := drawn()).host, under_way)


def test_two_first_names_from_other_pairs_can_be_a_third_pair():
    tournament = hall(pairs=2)
    assert entries.add(tournament.host, tournament, [Names(["A1", "B2"])]) == []
