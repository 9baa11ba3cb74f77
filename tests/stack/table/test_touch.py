import pytest
from playwright.sync_api import expect

from tests.stack.harness.playing import board, play_until, wait_for_board
from tests.stack.harness.screens import CORNER, PHONE, PHONE_ON_ITS_SIDE, out_of_reach, overflow
from tests.stack.harness.slow_line import SlowLine
from tests.stack.harness.tables import TABLE_URL, open_table

# Cards that are still moving are not where a finger is aimed.
_WHERE_IT_RESTS = """async (selector) => {
    document.getAnimations().forEach((animation) => animation.finish());
    return document.querySelector(selector).getBoundingClientRect().toJSON();
}"""


def tap(page, card):
    """A finger, which unlike a locator's tap does not wait for a card to be playable."""
    box = page.evaluate(_WHERE_IT_RESTS, f"#held-{card}-1")
    page.touchscreen.tap(box["x"] + CORNER["x"], box["y"] + CORNER["y"])


def held(page, card):
    return page.locator(f"#held-{card}-1")


def play(page, card):
    """One tap, and another if the hand is so crowded that the first only raises the card."""
    tap(page, card)
    expect(page.locator(f"#held-{card}-1:not(.raised)")).to_have_count(0)
    if held(page, card).count():
        tap(page, card)
        expect(held(page, card)).to_have_count(0)


def expect_to_fit(page):
    page.evaluate(_WHERE_IT_RESTS, "body")
    assert overflow(page) == [0, 0]
    assert out_of_reach(page) == []


def check_that_a_slip_plays_nothing(page, line, seen):
    first, other = seen.playable[0], seen.playable[-1]
    line.sent.clear()
    tap(page, other)
    expect(held(page, other)).to_contain_class("raised")
    expect(page.locator("#callouts")).to_contain_text("Tap again to play")
    tap(page, first)
    expect(held(page, first)).to_contain_class("raised")
    expect(held(page, other)).not_to_contain_class("raised")

    tap(page, next(card for card in seen.hand if card not in seen.playable))
    why = "Follow suit" if len(seen.trick) in (1, 2, 3) else "You cannot lead a spade"
    expect(page.locator("#callouts")).to_contain_text(why)
    expect(page.locator(".raised")).to_have_count(0)
    assert line.sent == []
    play(page, first)
    assert line.sent == [f"play {first}"]


def test_a_hand_is_played_by_touch_on_a_small_phone_held_either_way(embedded, visitors):
    page = visitors.arrive(embedded, **PHONE)
    line = SlowLine(page)
    page.get_by_role("button", name="Play a guided hand").tap()  # its deal is always the same
    page.wait_for_url(TABLE_URL)  # before its scripts have loaded, a tap would send the form itself
    page.get_by_role("button", name="3", exact=True).tap()
    slipped = False

    while not (seen := wait_for_board(page, lambda seen: seen.playable or seen.over, "a turn")).over:
        page.set_viewport_size((PHONE_ON_ITS_SIDE if len(seen.hand) in (12, 5) else PHONE)["viewport"])
        expect_to_fit(page)
        if not slipped and 1 < len(seen.playable) < len(seen.hand) and len(seen.hand) != 12:
            check_that_a_slip_plays_nothing(page, line, seen)
            slipped = True
        else:
            play(page, seen.playable[0])

    assert slipped
    expect_to_fit(page)
    expect(page.get_by_role("button", name="Play a real game")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("preset", "players"), [("classic", 4), ("cutthroat", 3), ("eight-player", 8)])
def test_a_table_fits_a_phone_on_its_side(embedded, visitors, preset, players):
    page = visitors.arrive(embedded, **PHONE_ON_ITS_SIDE)
    open_table(page, bots=range(1, players), preset=preset)

    for verb in "bid 3", "play":
        play_until([page], lambda seen, verb=verb: any(action.startswith(verb) for action in seen.actions))
        expect_to_fit(page)


def test_a_card_is_on_the_table_before_the_site_answers_and_comes_back_if_it_refuses(embedded, visitors):
    page = visitors.arrive(embedded)
    line = SlowLine(page)
    open_table(page)
    before = board(play_until([page], lambda seen: seen.playable))
    card = held(page, before.playable[0])
    name = card.locator(".card").get_attribute("aria-label")
    line.hold()
    page.locator("#turn").evaluate("(turn) => turn.value--")  # as if the page had missed an update

    card.click(position=CORNER)

    expect(page.locator(".stand-in .card")).to_have_attribute("aria-label", name)
    expect(card.locator(".card")).to_be_hidden()

    line.release()

    expect(page.locator("#notice")).to_contain_text("The table has moved on")
    assert page.locator(".stand-in").count() == 0
    assert card.locator(".card").is_visible()
    assert board(page).hand == before.hand
