import pytest
from django.urls import reverse

from games.players.accounts.blocks import block, blocked_by, blocked_pairs
from games.players.accounts.guests import claim_guest
from games.players.models import Block
from games.players.notices import notify
from tests.games.tables.builders import client_for, guest, guests, member

pytestmark = pytest.mark.django_db


def test_a_block_in_either_direction_makes_a_pair_in_one_query(django_assert_num_queries):
    ann, bob, cat, dan = guests()
    block(ann, bob)
    block(cat, ann)
    block(ann, dan)
    with django_assert_num_queries(1):
        pairs = blocked_pairs(player.pk for player in (ann, bob, cat))
    assert pairs == {frozenset({ann.pk, bob.pk}), frozenset({ann.pk, cat.pk})}


def test_a_guest_blocks_once_however_often_they_press_and_unblocks_in_settings():
    gil, mia = guest(), member()
    browser = client_for(gil)
    for _ in range(2):
        browser.post(reverse("block", args=[mia.pk]))
    assert blocked_by(gil) == {mia.pk}
    assert reverse("unblock", args=[mia.pk]) in browser.get(reverse("settings")).text
    browser.post(reverse("unblock", args=[mia.pk]))
    assert not blocked_by(gil)


def test_nobody_blocks_themselves_or_someone_who_does_not_exist():
    mia = member()
    browser = client_for(mia)
    assert "cannot block yourself" in browser.post(reverse("block", args=[mia.pk]), follow=True).text
    assert browser.post(reverse("block", args=[10**30])).status_code == 404


@pytest.mark.parametrize("back", ["//example.com/", "https://example.com/", "home", "/\n"])
def test_blocking_returns_only_to_a_path_on_this_site(back):
    response = client_for(member()).post(reverse("block", args=[guest().pk]), {"next": back})
    assert response.url == reverse("settings")


def test_blocks_both_ways_and_notices_follow_a_guest_who_registers():
    (gil, bob, cat), mia = guests(3), member()
    for blocker, blocked in [(gil, bob), (mia, bob), (cat, gil), (gil, mia)]:
        block(blocker, blocked)
    notify(gil, "Hello")
    claim_guest(gil, mia)
    assert set(Block.objects.values_list("blocker", "blocked")) == {(mia.pk, bob.pk), (cat.pk, mia.pk)}
    assert mia.notices.get().text == "Hello"


def test_the_bell_counts_notices_until_they_are_read_and_they_stay_text():
    mia = member()
    notify(mia, "<b>One</b>")
    notify(mia, "Two", "/how-to-play/")
    notify(guest(), "Not hers")
    browser = client_for(mia)
    assert "Notices: 2 unread" in browser.get("/").text
    page = browser.get(reverse("notices")).text
    assert "&lt;b&gt;One" in page
    assert "Not hers" not in page
    assert "unread" not in browser.get("/").text


def test_a_notice_is_mailed_only_when_asked(mailoutbox):
    mia = member()
    notify(mia, "Quiet")
    notify(mia, "Your game\nis tonight", email=True)
    assert [(mail.to, mail.body) for mail in mailoutbox] == [([mia.email], "Your game\nis tonight")]
