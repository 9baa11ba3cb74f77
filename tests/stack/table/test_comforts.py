"""Preferences, the guided hand, and what a table asks of a device."""

import pytest
from playwright.sync_api import expect

from tests.stack.harness.playing import act, board, play_until, wait_for_board
from tests.stack.harness.tables import TABLE_URL, open_table
from tests.stack.harness.waiting import wait_until

NOTE_ANIMATIONS = """
    window.animated = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) { animated.push("script"); return animate.apply(this, how); };
    for (const type of ["animationstart", "transitionrun"]) addEventListener(type, () => animated.push(type), true);
"""
LOOKS = """() => ({
    width: document.querySelector("#hand .card").clientWidth,
    scheme: getComputedStyle(document.documentElement).colorScheme,
    clubs: getComputedStyle(document.querySelector("#hand .card")).getPropertyValue("--clubs"),
})"""


def start_the_guided_hand(page):
    page.get_by_role("button", name="Play a guided hand").click()
    page.wait_for_url(TABLE_URL)
    return wait_for_board(page, lambda seen: "bid 3" in seen.actions, "the learner's bid")


def test_a_newcomer_who_follows_the_coach_finishes_the_guided_hand(embedded, visitors):
    page = visitors.arrive(embedded)
    start_the_guided_hand(page)
    expect(page.locator("#coach")).to_contain_text("that is a book")

    while not (seen := wait_for_board(page, lambda seen: seen.actions or seen.over, "a turn")).over:
        assert ("Try " in page.locator("#coach").inner_text()) == (len(seen.actions) > 1)
        act(page, seen, page.locator(".suggested").get_attribute("value"))

    expect(page.locator("#panel")).to_contain_text("That is one hand")
    expect(page.get_by_role("button", name="Play a real game")).to_be_visible()


def test_preferences_take_effect_at_once_and_outlast_the_page(embedded, visitors):
    page = visitors.arrive(embedded, viewport={"width": 1280, "height": 800})
    assert start_the_guided_hand(page).hand[0] == "AS"
    plain = page.evaluate(LOOKS)

    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Large cards").check()
    page.get_by_label("Four-color deck").check()
    page.get_by_label("Light or dark").select_option("dark")
    chosen = page.evaluate(LOOKS)
    assert chosen["width"] > plain["width"]
    assert chosen["clubs"] != plain["clubs"]
    assert chosen["scheme"] == "dark"
    page.get_by_label("Suit order").select_option("CDHS")
    wait_for_board(page, lambda seen: seen.hand[0] == "3C", "the hand to be sorted again")

    page.reload()
    assert page.evaluate(LOOKS) == chosen
    assert board(page).hand[0] == "3C"
    page.goto("/settings/")
    expect(page.get_by_label("Large cards")).to_be_checked()


def test_a_lone_legal_card_plays_itself_for_those_who_ask(embedded, visitors):
    page = visitors.arrive(embedded)
    start_the_guided_hand(page)
    (card,) = board(play_until([page], lambda seen: len(seen.playable) == 1)).playable

    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Play my only legal card for me").check()

    wait_for_board(page, lambda seen: card not in seen.hand, "the card to play itself")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_nothing_moves_for_someone_who_asks_for_reduced_motion(embedded, visitors, motion, moves):
    page = visitors.arrive(embedded, reduced_motion=motion)
    page.add_init_script(NOTE_ANIMATIONS)
    open_table(page)

    play_until([page], lambda seen: len(seen.hand) == 11)

    assert bool(page.evaluate("animated")) == moves


def test_the_first_visit_to_a_table_transfers_under_200_kb(embedded, visitors, browser):
    host = visitors.arrive(embedded)
    link = open_table(host)

    with browser.new_context(storage_state=host.context.storage_state()) as cold:  # the seat, and none of the cache
        page, finished, frames = cold.new_page(), [], []
        cold.on("requestfinished", lambda request: finished.append(request))
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(len(frame))))
        page.goto(link)
        play_until([page], lambda seen: seen.hand)
        wait_until(lambda: page.title() and any("deck.svg" in request.url for request in finished), "the cards")
        sizes = [request.sizes() for request in finished]

    assert sum(frames) + sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes) < 200_000
