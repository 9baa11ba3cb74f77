from playwright.sync_api import expect

from tests.stack.harness.playing import board, play_until
from tests.stack.harness.screens import PHONE, overflow
from tests.stack.harness.tables import play_now, table_id


def expect_cards(page, face_up, face_down):
    expect(page.locator("#hand [role=img]")).to_have_count(face_up)
    expect(page.locator("#hand [href$='#card-back']")).to_have_count(face_down)


def test_one_click_deals_cards_face_down_one_tap_shows_them_and_a_reload_changes_neither(embedded, visitors):
    page = visitors.arrive(embedded, **PHONE)

    play_now(page)
    expect_cards(page, face_up=0, face_down=13)
    page.reload()
    expect(page.get_by_role("button", name="Blind nil")).to_be_visible()
    expect_cards(page, face_up=0, face_down=13)

    page.locator("#hand .held").last.tap()
    expect_cards(page, face_up=13, face_down=0)
    hand = board(page).hand
    page.reload()
    expect_cards(page, face_up=13, face_down=0)
    assert board(page).hand == hand
    expect(page.get_by_role("button", name="Blind nil")).to_have_count(0)


def test_always_show_my_cards_is_remembered_at_the_next_table(embedded, visitors):
    page = visitors.arrive(embedded)
    play_now(page)
    first_table = table_id(page)

    page.get_by_role("button", name="Always show my cards").click()
    expect_cards(page, face_up=13, face_down=0)
    page.goto("/")
    play_now(page)

    assert table_id(page) != first_table
    expect_cards(page, face_up=13, face_down=0)


def test_the_table_fits_a_phone_without_scrolling(embedded, visitors):
    page = visitors.arrive(embedded, **PHONE)
    assert overflow(page)[0] == 0

    play_now(page)
    assert overflow(page) == [0, 0]
    play_until([page], lambda seen: "bid 3" in seen.actions)
    assert overflow(page) == [0, 0]
    play_until([page], lambda seen: seen.playable)
    assert overflow(page) == [0, 0]
    for card in page.locator("#hand .card").all():
        expect(card).to_be_in_viewport(ratio=0.99)
