import pytest
from django.urls import reverse

from games.engine.rules import Rules
from games.friends import friendships
from games.friends.friendships import Relation
from games.friends.invitations import play_with
from games.friends.models import Invitation
from games.players.accounts.blocks import block
from games.tables.models import Table
from games.tables.seats.seating import sit
from games.tables.storage.store import load
from games.tables.terms import DUPLICATE
from tests.games.friends.circles import befriend, notices, press, seen
from tests.games.tables.builders import client_for, guest, member, table_of
from tests.games.tables.pages import words_in
from tests.games.tables.races import on_postgresql, race
from tests.leagues.ratings.builders import end, members

pytestmark = pytest.mark.django_db


def partial_for(player, table):
    response = client_for(player).get(reverse("table-invitations", args=[table.id]))
    assert response.status_code == 200
    assert response.text.startswith('<div id="invite-friends">')
    return words_in(response.text)


def invite(player, table, friend, htmx=False):
    url = reverse("table-invite", args=[table.id, friend.pk])
    return client_for(player).post(url, headers={"HX-Request": "true"} if htmx else {})


def test_a_friend_is_told_of_a_table_once_whoever_invites_them():
    ann, bob, cat = members("Ann Bob Cat")
    befriend(cat, ann, bob)
    table = table_of(ann, bob)
    for player in (ann, ann, bob):
        assert words_in(invite(player, table, cat, htmx=True).text) == "Invited Cat"
    assert list(cat.notices.values_list("text", "url")) == [("Ann invites you to play.", f"/tables/{table.id}/")]


def test_an_invitation_to_a_game_under_way_is_to_watch():
    ann, bob = members("Ann Bob")
    befriend(ann, bob)
    invite(ann, table_of(ann, "easy", "easy", "easy"), bob)
    assert notices(bob) == ["Ann invites you to watch a game."]


def test_the_list_has_those_online_first_and_says_who_is_invited_or_seated():
    ann, bob, cat, dan = members()
    befriend(ann, bob, cat, dan)
    table = table_of(ann)
    sit(table.id, dan, 2)
    invite(ann, table, cat)
    seen(bob, 300)
    assert partial_for(ann, table) == (
        "Invite a friend Cat Online Invited Cat Dan Online At the table Bob Offline Invite Bob"
    )
    assert "already at this table" in invite(ann, table, dan).text


def test_a_guest_and_a_member_without_friends_are_told_what_to_do():
    gil, mia = guest(), member()
    table = table_of(gil, mia)
    assert "Register to add friends" in partial_for(gil, table)
    assert "Add friends" in partial_for(mia, table)
    assert invite(gil, table, mia).status_code == 403


@pytest.mark.parametrize(
    ("table_for", "status", "reason"),
    [
        (lambda ann: table_of(guest()), 403, "no seat"),
        (lambda ann: end(table_of(ann, "easy", "easy", "easy")), 409, "has closed"),
        (lambda ann: table_of(ann, terms=DUPLICATE), 409, "own players only"),
        (lambda ann: table_of(ann, "easy", "easy", "easy", columns={"spectators": False}), 409, "own players only"),
    ],
)
def test_where_nobody_can_be_invited_the_list_is_empty_and_a_press_is_refused(table_for, status, reason):
    ann, bob = members("Ann Bob")
    befriend(ann, bob)
    table = table_for(ann)
    assert partial_for(ann, table) == partial_for(None, table) == ""
    assert invite(ann, table, bob).status_code == status
    assert reason in invite(ann, table, bob, htmx=True).text
    assert notices(bob) == []


def test_someone_blocked_gets_the_same_answer_as_someone_unfriended():
    ann, bob, cat = members("Ann Bob Cat")
    befriend(ann, bob, cat)
    table = table_of(ann)
    block(bob, ann)
    friendships.end(cat, ann, Relation.FRIENDS)
    for other in (bob, cat):
        assert words_in(invite(ann, table, other, htmx=True).text) == "You can invite only your friends."
        assert press(client_for(ann), "play", other).status_code == 403
        assert notices(other) == []


def test_play_opens_one_unlisted_classic_table_however_often_it_is_pressed():
    ann, bob = members("Ann Bob")
    befriend(ann, bob)
    landed = {press(client_for(ann), "play", bob).request["PATH_INFO"] for _ in range(2)}
    table = Table.objects.get()
    assert landed == {table.get_absolute_url()} == {bob.notices.get().url}
    assert (table.listed, table.host, load(table.pk).rules) == (False, ann, Rules())


def test_an_invitation_over_the_limit_leaves_nothing_behind(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"invitations": "1/hour"}
    ann, bob, cat = members("Ann Bob Cat")
    befriend(ann, bob, cat)
    table = table_of(ann)
    invite(ann, table, bob)
    assert "too many invitations" in invite(ann, table, cat, htmx=True).text
    assert press(client_for(ann), "play", cat).status_code == 429
    assert (Table.objects.count(), Invitation.objects.count(), notices(cat)) == (1, 1, [])


@on_postgresql
def test_two_presses_of_play_at_the_same_moment_open_one_table(queue):
    ann, bob = members("Ann Bob")
    befriend(ann, bob)
    won, lost = race(lambda: play_with(ann, bob), lambda: play_with(ann, bob))
    assert (lost.result(), len(notices(bob))) == (won, 1)
