from playwright.sync_api import expect

from tests.stack.harness.playing import act, board, play_until, wait_for_board
from tests.stack.harness.screens import CORNER
from tests.stack.harness.slow_line import SlowLine
from tests.stack.harness.tables import create_table, logged_actions, play_now, sit, table_id
from tests.stack.harness.waiting import wait_until

WATCH_THE_TRICK = """() => {
    window.tricksShown = [];
    const board = document.getElementById("board");
    let heardAt; // the hold begins after this, and on a busy machine long before the observer runs
    board.addEventListener("htmx:wsBeforeMessage", () => (heardAt = Date.now()));
    const note = () => tricksShown.push([document.querySelectorAll("#trick .played").length, heardAt, Date.now()]);
    new MutationObserver(note).observe(board, { childList: true, subtree: true });
}"""


def card(page, name):
    return page.locator(f"button[value='play {name}']")


def next_turn(page, before):
    return wait_for_board(page, lambda seen: seen.playable and seen.turn > before.turn, "the turn to come round")


def cards_played(site, page):
    moves = logged_actions(site, table_id(page))
    return [move.text.removeprefix("play ") for move in moves if move.by == "person" and move.text.startswith("play")]


def test_a_double_click_plays_one_card(embedded, visitors):
    page = visitors.arrive(embedded)
    line = SlowLine(page)
    page.reload()
    play_now(page)
    before = board(play_until([page], lambda seen: seen.playable))
    line.sent.clear()

    card(page, before.playable[0]).dblclick(position=CORNER)

    assert len(next_turn(page, before).hand) == 12
    assert cards_played(embedded, page) == before.playable[:1]
    assert line.sent == [f"play {before.playable[0]}"]


def test_a_double_click_plays_one_card_even_if_the_turn_comes_round_between_its_clicks(embedded, visitors):
    page = visitors.arrive(embedded)
    play_now(page)
    first = board(play_until([page], lambda seen: seen.playable))

    card(page, first.playable[0]).click(position=CORNER)
    second = next_turn(page, first)
    card(page, second.playable[0]).hover(position=CORNER)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)

    assert cards_played(embedded, page) == first.playable[:1]
    assert board(page) == second


def test_a_second_tab_follows_along_and_its_stale_click_counts_nothing(embedded, visitors):
    page = visitors.arrive(embedded)
    play_now(page)
    tab = page.context.new_page()
    line = SlowLine(tab)
    tab.goto(page.url)
    before = board(play_until([page], lambda seen: seen.playable))
    wait_for_board(tab, lambda seen: seen == before, "the second tab to follow")

    line.hold()
    act(page, before, f"play {before.playable[0]}")
    after = next_turn(page, before)
    card(tab, before.playable[-1]).click(position=CORNER)
    wait_until(lambda: board(tab) == before and line.sent, "the stale click to be sent")
    line.release()

    expect(tab.get_by_role("alert")).to_contain_text("The table has moved on")
    wait_for_board(tab, lambda seen: seen == after, "the second tab to catch up")
    assert cards_played(embedded, page) == before.playable[:1]


def test_everyone_sees_the_fourth_card_and_it_stays_though_the_winner_leads_at_once(own_site, visitors):
    site = own_site("embedded", SPADES_PACE="3")
    hold_ms = 3 * 1300
    pages = [visitors.arrive(site) for _ in range(4)]
    link = create_table(pages[0], "Ann")
    for seat, name in enumerate(["Bob", "Cat", "Dan"], 1):
        sit(pages[seat], link, name, seat)
    for page in pages:
        page.evaluate(WATCH_THE_TRICK)

    winner = play_until(pages, lambda seen: seen.playable and len(seen.trick) == 4)
    act(winner, board(winner))

    led_at = fourth_card_and_next_lead(winner)[1]
    for page in set(pages) - {winner}:
        wait_for_board(page, lambda seen: len(seen.hand) == 12 and len(seen.trick) == 1, "the next lead")
        shown_at, cleared_at = fourth_card_and_next_lead(page)
        assert led_at < shown_at + 0.8 * hold_ms
        assert cleared_at > shown_at + 0.9 * hold_ms


def fourth_card_and_next_lead(page):
    """When the page heard of the fourth card, and when it stopped showing four."""
    shown = page.evaluate("tricksShown")
    fourth = [count for count, *_times in shown].index(4)
    return shown[fourth][1], next(at for count, _heard_at, at in shown[fourth:] if count != 4)
