import json

import pytest
from django.urls import reverse

from games.friends import friendships
from games.friends.circle import circle_of
from games.friends.friendships import Relation, relation
from games.friends.invitations import invite, play_with
from games.friends.models import Friendship, Invitation
from games.players.accounts.bans import let_back, shut_out
from games.players.accounts.blocks import block, unblock
from games.players.accounts.erasure import erase
from games.players.accounts.guests import claim_guest
from games.players.models import Player
from tests.games.friends.circles import befriend, friends_of, notices, press
from tests.games.tables.builders import client_for, guest, member, table_of
from tests.games.tables.pages import without_tokens
from tests.games.tables.races import on_postgresql, race
from tests.leagues.ratings.builders import members

pytestmark = pytest.mark.django_db


def ask_by_name(player, name):
    return client_for(player).post(reverse("friends"), {"username": name}, follow=True).text


def test_a_request_by_username_is_accepted_and_double_clicks_count_once():
    ann, bob = members("Ann Bob")
    for _ in range(2):
        assert "You have asked Bob" in ask_by_name(ann, " bOB ")
    assert friends_of(ann) == []
    for _ in range(2):
        assert "You and Ann are friends" in press(client_for(bob), "accept", ann).text
    assert (friends_of(ann), friends_of(bob)) == (["Bob"], ["Ann"])
    assert (notices(ann), notices(bob)) == (["Bob is now your friend."], ["Ann would like to be your friend."])


@pytest.mark.parametrize(
    ("name", "reason"),
    [("Nobody", "No member"), ("Gil", "No member"), ("Ann", "your own name"), ("", "required"), ("a\0", "Null")],
)
def test_a_name_that_cannot_be_asked_is_explained(name, reason):
    guest("Gil")
    assert reason in ask_by_name(member("Ann"), name)
    assert not Friendship.objects.exists()


def test_guests_neither_ask_nor_are_asked():
    ann, gil = member("Ann"), guest()
    assert press(client_for(gil), "ask", ann).status_code == press(client_for(), "ask", ann).status_code == 403
    assert "No member" in press(client_for(ann), "ask", gil).text
    assert not Friendship.objects.exists()


def test_crossing_requests_make_a_friendship():
    ann, bob = members("Ann Bob")
    assert (friendships.ask(ann, bob), friendships.ask(bob, ann)) == (Relation.SENT, Relation.FRIENDS)
    assert friends_of(ann) == ["Bob"]


def test_only_the_one_asked_can_accept():
    ann, bob, cat = members("Ann Bob Cat")
    friendships.ask(ann, bob)
    for player, other in [(ann, bob), (cat, ann)]:
        assert "no request waiting" in press(client_for(player), "accept", other).text
    assert relation(ann, bob) == Relation.SENT


@pytest.mark.parametrize("step", ["decline", "cancel", "unfriend"])
def test_parting_is_quiet_and_safe_to_repeat(step):
    ann, bob = members("Ann Bob")
    if step != "decline":
        friendships.ask(ann, bob)
    if step != "cancel":
        friendships.ask(bob, ann)
    before = notices(bob)
    for _ in range(2):
        assert "toast error" not in press(client_for(ann), step, bob).text
    assert (Friendship.objects.count(), notices(bob)) == (0, before)


def test_a_late_cancel_does_not_end_the_new_friendship():
    ann, bob = members("Ann Bob")
    befriend(ann, bob)
    assert "Things have changed" in press(client_for(ann), "cancel", bob).text
    assert friends_of(ann) == ["Bob"]


def test_asking_again_and_again_rings_once_and_meets_the_limit(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"friend-requests": "2/day"}
    ann, bob = members("Ann Bob")
    for _ in range(2):
        friendships.ask(ann, bob)
        friendships.end(ann, bob, Relation.SENT)
    assert "too many friend requests" in ask_by_name(ann, "Bob")
    assert len(notices(bob)) == 1


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_either_way_ends_a_friendship_for_good(blocker):
    pair = members("Ann Bob")
    befriend(*pair)
    block(pair[blocker], pair[1 - blocker])
    unblock(pair[blocker], pair[1 - blocker])
    assert not Friendship.objects.exists()


def test_a_block_that_a_guest_brings_to_their_account_ends_a_friendship():
    (ann, bob), gil = members("Ann Bob"), guest()
    befriend(ann, bob)
    block(gil, bob)
    claim_guest(gil, ann)
    assert friends_of(ann) == []


def test_a_blocked_request_looks_like_any_other_and_never_arrives():
    ann, bob = members("Ann Bob")
    table_of(ann, bob, "easy", "easy")

    def as_ann_sees_it():
        browser = client_for(ann)
        return [without_tokens(page.text) for page in (browser.get(reverse("friends")), press(browser, "ask", bob))]

    usual = as_ann_sees_it()
    bob.notices.all().delete()
    block(bob, ann)
    assert as_ann_sees_it() == usual
    assert "Unblock them" in press(client_for(bob), "ask", ann).text
    assert "no request waiting" in press(client_for(bob), "accept", ann).text
    unblock(bob, ann)
    assert (circle_of(bob).received, notices(bob)) == ([], [])
    assert friendships.ask(bob, ann) == Relation.FRIENDS


def test_a_banned_player_drops_out_until_the_ban_is_lifted():
    ann, bob, cat = members("Ann Bob Cat")
    befriend(ann, bob)
    friendships.ask(bob, cat)
    shut_out(bob, "Signals", None)
    assert (friends_of(ann), circle_of(cat).received) == ([], [])
    assert "No member" in press(client_for(cat), "accept", bob).text
    let_back(Player.objects.all())
    assert friends_of(ann) == ["Bob"]


def test_the_download_has_friends_and_invitations_and_erasure_drops_them():
    ann, bob, cat, dan = members()
    befriend(ann, bob)
    friendships.ask(ann, cat)
    block(ann, dan)
    friendships.ask(dan, ann)
    invite(table_of(ann).id, ann, bob)
    play_with(bob, ann)
    data = json.loads(client_for(ann).get(reverse("download-data")).getvalue())
    assert [(row["name"], row["relation"]) for row in data["friends"]] == [("Bob", "friends"), ("Cat", "sent")]
    assert [row["name"] for row in data["invitations_sent"] + data["invitations_received"]] == ["Bob", "Bob"]
    erase(ann)
    assert (Friendship.objects.count(), Invitation.objects.count()) == (0, 0)


@on_postgresql
def test_requests_that_cross_at_the_same_moment_make_one_friendship(transactional_db):
    ann, bob = members("Ann Bob")
    _won, lost = race(lambda: friendships.ask(ann, bob), lambda: friendships.ask(bob, ann))
    assert (lost.result(), Friendship.objects.count()) == (Relation.FRIENDS, 1)


@on_postgresql
def test_a_block_at_the_moment_of_accepting_still_ends_the_friendship(transactional_db):
    ann, bob = members("Ann Bob")
    friendships.ask(ann, bob)
    _won, lost = race(lambda: friendships.accept(bob, ann), lambda: block(ann, bob))
    lost.result()
    assert not Friendship.objects.exists()
