"""Two people at the same moment. What they are told reaches real sockets, through Redis where there is one."""

from functools import partial

import pytest

from games.live.refusals import Refused
from games.tables.models import Table
from leagues.seasons import nightly
from leagues.seasons.models import Fixture, Outcome, Snapshot
from leagues.seasons.results import recording
from leagues.seasons.schedule import arranging
from tests.games.tables.builders import client_for
from tests.games.tables.races import on_postgresql, race
from tests.leagues.seasons import builders as a
from tests.leagues.seasons.browsing import fresh, notices

pytestmark = [on_postgresql, pytest.mark.usefixtures("queue")]

SCORE = [510, 320]


def check_in(player, fixture):
    """Each has its own copy of the fixture, from before either acts, as two requests would."""
    return partial(arranging.check_in, player, fresh(fixture))


def confirm(player, fixture):
    return partial(recording.confirm, player, fresh(fixture), SCORE)


def reported(fixture):
    """The two who can now confirm it."""
    reporter, left, _partner, right = a.players_at(fixture)
    recording.report(reporter, fixture, SCORE)
    return left, right


def hears(socket, *texts):
    socket.wait_for(lambda: all(text in "".join(socket.received) for text in texts))
    return ["".join(socket.received).count(text) for text in texts]


def test_two_who_check_in_at_once_are_both_in_and_both_announced(sockets):
    (fixture,) = a.unplayed(a.running(2))
    one, other, waiting, _absent = a.players_at(fixture)
    socket = sockets.open("/ws/notices", client_for(waiting))
    race(check_in(one, fixture), check_in(other, fixture))[1].result()
    assert list(map(arranging.is_checked_in, fresh(fixture).places.all())) == [True, True, False, False]
    assert hears(socket, f"{one.name} has checked in", f"{other.name} has checked in") == [1, 1]


@pytest.mark.parametrize("second_tab", [False, True], ids=["the last two", "the last, in two tabs"])
def test_the_last_check_ins_at_once_open_one_table(sockets, second_tab):
    (fixture,) = a.unplayed(a.running(2))
    players = a.players_at(fixture)
    racing = [players[3], players[3 if second_tab else 2]]
    for player in set(players) - set(racing):
        check_in(player, fixture)()
    race(*(check_in(player, fixture) for player in racing))[1].result()
    table = Table.objects.get()
    assert fresh(fixture).table == table
    assert {seat.player for seat in table.seats.all()} == set(players)
    assert fixture.league.log.filter(text__startswith="Checked in").count() == 4
    assert players[0].name in sockets.at(table, players[3]).html


def test_partners_who_confirm_at_once_count_the_result_once(sockets):
    fixture, _other = a.unplayed(a.running(4))
    reporter, (left, right) = a.players_at(fixture)[0], reported(fixture)
    socket = sockets.open("/ws/notices", client_for(reporter))
    _, lost = race(confirm(left, fixture), confirm(right, fixture))
    with pytest.raises(Refused, match="not open"):
        lost.result()
    assert (fresh(fixture).outcome, fresh(fixture).points) == (Outcome.ENTERED, SCORE)
    assert fixture.league.log.get(reason__startswith="Confirmed").actor == left
    assert hears(socket, " 510, ") == [len(notices(reporter, " 510, "))] == [1]


def test_a_dispute_that_just_beats_a_confirmation_stands():
    (fixture,) = a.unplayed(a.running(2))
    left, right = reported(fixture)
    _, lost = race(partial(recording.dispute, left, fresh(fixture), "It was 310"), confirm(right, fixture))
    with pytest.raises(Refused, match="is disputed"):
        lost.result()
    assert (fresh(fixture).outcome, fresh(fixture).is_disputed) == (Outcome.PENDING, True)


def test_a_rounds_last_two_results_confirmed_at_once_close_it_and_draft_the_next_once():
    season = a.running(4, "swiss")
    race(*(confirm(reported(fixture)[0], fixture) for fixture in a.unplayed(season)))[1].result()
    assert [round_.status for round_ in season.rounds.all()] == ["closed", "draft"]
    assert season.league.log.filter(text__startswith="Closed").count() == 1


def test_a_night_that_is_still_running_at_midnight_and_the_next_one_each_do_their_own_day(time_machine):
    season = a.running(4, time_zone="Asia/Tokyo")
    round_, player = season.rounds.first(), season.members.first().player
    time_machine.move_to(round_.deadline, tick=False)
    time_machine.shift(-1)

    def last_night():
        list(nightly.run(only_if_due=True))
        time_machine.shift(2)

    race(last_night, lambda: list(nightly.run(only_if_due=True)))[1].result()
    assert [snapshot.date for snapshot in Snapshot.objects.all()] == [season.today(), round_.play_by]
    assert [round_.status for round_ in season.rounds.all()] == ["open", "open", "draft"]
    assert Fixture.objects.filter(is_overdue=True).count() == 2
    assert (len(notices(player, "overdue")), len(notices(player, "Round 2"))) == (1, 1)
    assert list(nightly.run(only_if_due=True)) == []
