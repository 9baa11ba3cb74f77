import pytest
from django.urls import reverse

from games.engine import parse_rules
from games.friends import challenges
from games.players.accounts.blocks import block
from games.tables.choosing import usual
from games.tables.models import Status, Table
from games.tables.seats.leaving import leave
from games.tables.seats.seating import sit
from games.tables.storage.store import load
from tests.games.friends.circles import befriend, notices
from tests.games.tables.builders import client_for
from tests.games.tables.pages import words_in
from tests.games.tables.races import on_postgresql, race
from tests.leagues.ratings.builders import members


@pytest.fixture
def four(db):
    befriend(*(players := members()))
    return players


def send(player, friend, partner="bot", their_partner="bot"):
    data = {"casual": "on", "seats-partner": partner, "seats-their_partner": their_partner}
    return client_for(player).post(reverse("challenge", args=[friend.pk]), data)


def test_each_friend_is_asked_to_their_own_seat_and_the_game_starts_with_the_last(four):
    ann, bob, cat, dan = four
    usual.remember(ann, usual.Usual(parse_rules({"target": 300})))
    landed = {send(ann, bob, cat.pk, dan.pk).url for _ in range(2)}
    table = Table.objects.get()
    assert landed == {table.get_absolute_url()}
    assert notices(bob) == notices(dan) == ["Ann challenges you to a casual game."]
    assert notices(cat) == ["Ann asks you to be their partner in a casual game."]
    url = dan.notices.get().url
    assert "You and Bob against Cat and Ann" in words_in(client_for(dan).get(url).text)
    for player in dan, dan, cat, bob:
        assert client_for(player).post(url).url == table.get_absolute_url()
    state = load(table.pk)
    assert (state.names, state.status, state.rules.target) == (("Ann", "Bob", "Cat", "Dan"), Status.PLAYING, 300)


def test_a_usual_game_that_is_not_for_two_pairs_gives_way_and_a_taken_seat_to_an_open_one(four):
    ann, bob, cat, _dan = four
    usual.remember(ann, usual.Usual(parse_rules({"team_size": 1}), bot="easy"))
    table_id = challenges.challenge(ann, bob, their_partner=challenges.OPEN)
    sit(table_id, cat, 1)
    challenges.accept(table_id, bob)
    state = load(table_id)
    assert (state.rules.team_size, state.seats[2].bot, state.seat_of(bob.pk)) == (2, "easy", 3)


def test_a_bad_choice_of_partners_is_explained_and_opens_no_table(four):
    ann, bob, cat, _dan = four
    assert "Nobody can have two seats" in send(ann, bob, cat.pk, cat.pk).text
    assert "Select a valid choice" in send(ann, bob, ann.pk).text
    assert send(bob, cat).status_code == 403
    assert not Table.objects.exists()


@pytest.mark.parametrize(
    ("ending", "told", "status"),
    [
        (lambda table_id, ann, bob: challenges.decline(table_id, bob), ["Bob declined your challenge."], "waiting"),
        (lambda table_id, ann, bob: challenges.withdraw(table_id, ann), [], "aborted"),
        (lambda table_id, ann, bob: block(ann, bob), [], "waiting"),
    ],
)
def test_a_challenge_that_has_ended_cannot_be_accepted(four, ending, told, status):
    ann, bob = four[:2]
    table_id = challenges.challenge(ann, bob)
    for _ in range(2):
        ending(table_id, ann, bob)
    client, url = client_for(bob), bob.notices.get().url
    assert "no longer open" in client.get(url).text
    assert client.post(url).status_code == 409
    assert (notices(ann), load(table_id).status) == (told, status)


def test_a_challenge_goes_with_its_sender_though_the_table_stays(four):
    ann, bob, cat, _dan = four
    table_id = challenges.challenge(ann, bob, partner=cat)
    challenges.accept(table_id, cat)
    assert challenges.waiting_for(table_id, bob)
    leave(table_id, ann)
    assert challenges.waiting_for(table_id, bob) is None


@on_postgresql
def test_two_presses_at_the_same_moment_open_one_table(queue, four):
    ann, bob = four[:2]
    won, lost = race(lambda: challenges.challenge(ann, bob), lambda: challenges.challenge(ann, bob))
    assert (lost.result(), len(notices(bob))) == (won, 1)
