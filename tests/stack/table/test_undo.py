"""Taking a move back, in a real browser."""

from playwright.sync_api import expect

from tests.stack.harness.playing import act, board, play_until, wait_for_board
from tests.stack.harness.tables import open_table


def test_a_double_click_takes_back_one_card_and_the_key_takes_back_another(embedded, visitors):
    page = visitors.arrive(embedded)
    open_table(page)
    first = board(play_until([page], lambda seen: seen.playable))
    act(page, first)
    second = wait_for_board(page, lambda seen: seen.playable and len(seen.hand) == 12, "the second card")
    act(page, second)
    wait_for_board(page, lambda seen: seen.playable and len(seen.hand) == 11, "the third card")

    page.get_by_role("button", name="Undo").dblclick(delay=60)
    expect(page.locator("#announcer")).to_contain_text("You take back the")
    assert board(page)[1:] == second[1:]

    with visitors.offline(page):
        page.keyboard.press("u")
        expect(page.locator("#announcer")).to_contain_text("There is no connection")
    page.reload()
    page.keyboard.press("u")
    wait_for_board(page, lambda seen: seen[1:] == first[1:], "the first card to come back")
