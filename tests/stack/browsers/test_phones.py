import pytest
from playwright.sync_api import expect

from tests.stack.browsers.spies import BECOME_VISIBLE, LOCKS_HELD, NO_SOUND_BEFORE_A_TAP, WAKE_LOCK, until
from tests.stack.harness.playing import act, play_to_the_end, play_until, wait_for_board
from tests.stack.harness.screens import PHONE, under_the_notch
from tests.stack.harness.slow_line import SlowLine

UPRIGHT = {"width": 390, "height": 844}, {"top": 47, "bottom": 34}
ON_ITS_SIDE = {"width": 844, "height": 390}, {"side": 47, "bottom": 21}
CLICKS_AS_IN_SAFARI_AT_ONE_PLACE_AND_TIME = """addEventListener("click", (click) => {
    for (const [key, value] of Object.entries({ pointerType: undefined, x: 0, y: 0, timeStamp: 0 }))
        Object.defineProperty(click, key, { value });
}, true)"""


def test_the_screen_stays_on_while_a_game_is_being_played(arrive, others, name):
    page = arrive()
    page.add_init_script(f"({WAKE_LOCK})()")
    page.clock.install()
    page.goto(others.seat_with_bots(name))
    wait_for_board(page, lambda seen: "bid blind-nil" in seen.actions, "their turn, when the buttons stop moving")
    page.locator("#look").click()
    until(page, f"{LOCKS_HELD} === 1")

    page.evaluate("locks[0].release()")  # as the browser does when the page is hidden
    page.evaluate(BECOME_VISIBLE)
    until(page, f"{LOCKS_HELD} === 1")

    bidding = wait_for_board(page, lambda seen: "bid 3" in seen.actions, "the bids")
    page.clock.fast_forward("06:00")
    until(page, f"{LOCKS_HELD} === 0")

    act(page, bidding)
    until(page, f"{LOCKS_HELD} === 1")
    play_to_the_end([page])
    until(page, f"{LOCKS_HELD} === 0")


def test_the_queue_keeps_the_screen_on_and_asks_for_the_tap_that_its_chime_needs(arrive):
    page = arrive()
    page.add_init_script(f"({WAKE_LOCK})(); ({NO_SOUND_BEFORE_A_TAP})()")
    page.goto("/ranked/")
    offer = page.get_by_role("button", name="Chime when a game is found")
    page.get_by_role("button", name="Find a game").first.click()
    expect(page.locator("#waiting")).to_be_focused()
    expect(offer).to_be_hidden()
    until(page, f"{LOCKS_HELD} === 1")

    page.reload()
    offer.click()
    expect(offer).to_be_hidden()

    page.get_by_role("button", name="Leave the queue").click()
    until(page, f"locks.length && {LOCKS_HELD} === 0")


@pytest.mark.parametrize(("screen", "notch"), [UPRIGHT, ON_ITS_SIDE], ids=["upright", "on its side"])
def test_the_notch_hides_nothing_of_a_table_or_of_what_opens_over_it(arrive, others, name, screen, notch):
    page = arrive(viewport=screen, has_touch=True)
    page.goto(others.seat_with_bots(name))
    play_until([page], lambda seen: "bid 3" in seen.actions)
    page.evaluate("document.getElementById('offline').hidden = false")
    assert under_the_notch(page, **notch) == []

    for opener in "#chat-button", "[data-opens=settings]":
        page.locator(opener).click()
        assert under_the_notch(page, **notch) == []
        page.keyboard.press("Escape")


def test_the_theme_is_the_chosen_one_or_else_the_devices(arrive):
    page = arrive()
    colours = {"light": "rgb(244, 241, 233)", "dark": "rgb(16, 23, 20)"}
    for device in colours:
        page.emulate_media(color_scheme=device)
        for chosen in "device", *colours:
            page.evaluate("(theme) => (document.documentElement.dataset.theme = theme)", chosen)
            expect(page.locator("body")).to_have_css("background-color", colours.get(chosen, colours[device]))


def test_a_second_tap_on_show_my_cards_makes_no_bid_in_safari_either(arrive, others, name):
    page = arrive(**PHONE)
    line = SlowLine(page)
    page.add_init_script(CLICKS_AS_IN_SAFARI_AT_ONE_PLACE_AND_TIME)
    page.goto(others.seat_with_bots(name))
    wait_for_board(page, lambda seen: "bid blind-nil" in seen.actions, "their turn")

    page.locator("#look").tap()
    page.locator("#bid-3").tap()
    page.locator("#bid-4").press("Enter")

    wait_for_board(page, lambda seen: seen.playable, "the play")
    assert line.sent == ["look", "bid 4"]
