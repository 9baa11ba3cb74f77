import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.friends import friendships
from games.friends.circle import circle_of
from games.friends.suggestions import suggestions_for
from games.players.accounts.blocks import block
from tests.games.friends.circles import befriend, seen
from tests.games.tables.builders import client_for, guest, member, table_of
from tests.games.tables.pages import words_in
from tests.leagues.ratings.builders import members

pytestmark = pytest.mark.django_db


def test_guests_and_newcomers_are_told_to_register():
    for player in (guest(), None):
        assert "Register to add friends" in client_for(player).get(reverse("friends")).text


@pytest.mark.parametrize("page", ["friends", "home"])
def test_friends_who_are_online_come_first_and_can_be_invited_to_a_waiting_table(page):
    ann, bob, cat = members("Ann Bob Cat")
    befriend(ann, bob, cat)
    seen(bob, 80)
    seen(cat, 65)
    browser = client_for(ann)
    words = words_in(browser.get(reverse(page)).text)
    assert words.index("Cat Online Play") < words.index("Bob Offline Play")
    table = table_of(ann)
    assert reverse("table-invite", args=[table.id, cat.pk]) in browser.get(reverse(page)).text


def test_a_request_does_not_show_who_is_online():
    ann, bob, cat = members("Ann Bob Cat")
    friendships.ask(ann, bob)
    friendships.ask(cat, ann)
    for url in (reverse("friends"), reverse("home"), reverse("profile", args=["Bob"])):
        assert "Online" not in client_for(ann).get(url).text


def test_recent_partners_and_opponents_are_suggested_unless_known_or_blocked():
    ann, bob, cat, dan, eli, fay = members("Ann Bob Cat Dan Eli Fay")
    table_of(ann, cat, bob, guest())
    table_of(ann, dan, cat, eli)
    table_of(ann, fay)
    friendships.ask(ann, dan)
    block(ann, eli)
    assert suggestions_for(ann, circle_of(ann).player_ids) == [(cat, True), (bob, True)]
    assert (ann, False) in suggestions_for(dan, [])


def test_a_profile_and_the_people_at_a_table_offer_the_next_step():
    (ann, bob), gil = members("Ann Bob"), guest()
    table = table_of(ann, bob, gil)

    def offered(viewer):
        urls = (reverse("profile", args=["Bob"]), reverse("table-people", args=[table.id]))
        pages = [client_for(viewer).get(url).text for url in urls]
        steps = ("ask", "cancel", "accept", "decline", "unfriend")
        assert reverse("friend-ask", args=[gil.pk]) not in pages[1]
        profile, people = ([s for s in steps if reverse(f"friend-{s}", args=[bob.pk]) in page] for page in pages)
        assert profile == people
        return profile

    assert (offered(ann), offered(bob), offered(gil)) == (["ask"], [], [])
    friendships.ask(bob, ann)
    assert offered(ann) == ["accept", "decline"]
    friendships.accept(ann, bob)
    assert offered(ann) == ["unfriend"]
    block(ann, bob)
    assert offered(ann) == []


def test_the_pages_take_as_many_queries_for_many_friends_as_for_one():
    ann = member("Ann")
    browser, table = client_for(ann), table_of(ann)

    def queries_after_meeting(numbers):
        for number in numbers:
            friend, asker, asked, met = members(" ".join(f"{name}{number}" for name in "ABCD"))
            befriend(ann, friend)
            friendships.ask(asker, ann)
            friendships.ask(ann, asked)
            table_of(ann, met, friend, "easy")
        counts = []
        for url in (reverse("friends"), reverse("home"), reverse("table-invitations", args=[table.id])):
            seen(ann, 0)
            with CaptureQueriesContext(connection) as queries:
                browser.get(url)
            counts.append(len(queries))
        return counts

    assert queries_after_meeting([0]) == queries_after_meeting(range(1, 7))
