import re
from random import Random

import pytest
from django.urls import reverse

from games.bots.levels import prepare
from games.players.accounts.erasure import erase
from games.players.accounts.export import data_of
from games.players.accounts.guests import claim_guest
from games.replays.models import Drill, Grade
from games.replays.review import work
from games.replays.review.findings import Finding, decisions, made_by
from games.tables.models import By, Table
from games.tables.storage.store import load
from tests.games.replays.games import drawn, end, made_up_review, moments
from tests.games.tables.builders import act, client_for, guest, member, table_of

pytestmark = pytest.mark.django_db

COACH = reverse("coach")


def bid_and_resign(player, bid=3):
    return end(act(table_of(player, *["easy"] * 3), f"look, bid {bid}"))


@pytest.fixture
def me():
    return guest()


@pytest.fixture
def drill(me):
    """Its answer is to bid 5."""
    return made_up_review(bid_and_resign(me).id, me, Random(0))


def url_of(drill):
    return reverse("drill", args=[drill.pk])


def test_a_guest_reviews_a_game_from_the_coach_and_puts_its_mistake_right(me):
    prepare("expert")
    client, table = client_for(me), bid_and_resign(me, 12)
    review = re.search(r'formaction="([^"]+)"', client.get(COACH).text)[1]
    client.post(review)
    while work.work_a_spell():
        pass

    assert re.search(r"You hold \d trumps, .* your side makes its bid", client.get(review).text)
    assert re.search(r"Gil holds \d trumps, .* Gil&#x27;s side makes its bid", client_for().get(review).text)
    page, drill = client.get(COACH).text, Drill.objects.get()
    assert "Bidding too high" in page
    assert "formaction" not in page
    assert url_of(drill) in page
    assert (drill.grade.bidding, drill.grade.play) == (0, None)

    question = client.get(url_of(drill)).text
    assert sorted(drawn(question)) == sorted(moments(table)[0].state.game.hand.held[0])
    assert "The expert would" not in question
    (finding,) = work.findings_of(work.Review.objects.get())
    verdict = client.post(url_of(drill), {"action": finding.better}, follow=True).text
    assert ">Right<" in verdict
    assert "your side makes its bid" in verdict
    assert 'name="action"' not in verdict
    assert "Nothing is waiting" in client.get(COACH).text


def test_a_position_missed_twice_comes_back_first_the_next_day_and_a_second_press_changes_nothing(me, drill, timeline):
    client = client_for(me)
    newer = made_up_review(bid_and_resign(me).id, me, Random(1))
    Drill.objects.filter(pk=newer.pk).update(cost=0.9)
    client.post(url_of(drill), {"action": "bid 2"})
    verdict = client.post(url_of(drill), {"action": "bid 5"}, follow=True).text
    assert "You chose to bid 2." in verdict
    assert url_of(newer) in verdict
    assert url_of(drill) not in client.get(COACH).text

    timeline.traveller.shift(24 * 3600)
    page = client.get(COACH).text
    assert url_of(drill) in page
    assert page.count("<circle") == 2  # the trend
    assert "missed this one 2 times" in client.get(url_of(drill)).text


def test_an_answer_that_is_not_allowed_is_refused_and_not_counted(me, drill):
    assert client_for(me).post(url_of(drill), {"action": "play AS"}).status_code == 422
    assert Drill.objects.get().is_due


def test_grades_and_drills_follow_a_guest_into_the_download_and_go_with_the_account(me, drill):
    mia = member()
    assert client_for(mia).get(url_of(drill)).status_code == 404
    claim_guest(me, mia)
    assert 'value="bid 5"' in client_for(mia).get(url_of(drill)).text
    data = data_of(mia)
    assert [grade["habits"] for grade in data["grades"]] == [{"underbidding": [0.12]}]
    assert [row["misses"] for row in data["drills"]] == [1]
    erase(mia)
    assert not Grade.objects.exists()


def test_a_game_with_a_move_taken_back_is_left_out(me):
    table = bid_and_resign(me)
    Table.objects.filter(pk=table.id).update(assisted=True)
    assert "formaction" not in client_for(me).get(COACH).text


def test_a_move_made_by_the_clock_is_not_the_players(me):
    game = moments(bid_and_resign(me))
    (at,) = decisions(game)
    assert made_by(game, [Finding(at, 0.5)], 0)
    game[at] = game[at]._replace(by=By.CLOCK)
    assert not made_by(game, [Finding(at, 0.5)], 0)


@pytest.mark.parametrize("is_over", [False, True])
def test_what_a_guest_played_is_still_their_own_once_they_have_registered(me, is_over):
    table, mia = act(table_of(me, *["easy"] * 3), "look, bid 3"), member()
    if is_over:
        end(table)
    claim_guest(me, mia)
    if not is_over:
        end(load(table.id))
    played = moments(table)
    assert played[-1].state.seat_of(mia.pk) == 0
    assert len(made_by(played, [Finding(at, 0.5) for at in decisions(played)], 0)) == 1
