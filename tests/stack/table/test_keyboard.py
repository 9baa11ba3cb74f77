import re

from playwright.sync_api import expect

from tests.stack.harness.playing import act, board, play_until, wait_for_board
from tests.stack.harness.tables import TABLE_URL, open_table, sit

# The live region keeps only its latest lines. The focus is checked when each update has been dealt with.
LISTEN = """() => {
    Object.assign(window, { heard: [], focusLost: 0 });
    new MutationObserver((changes) => changes.forEach(({ addedNodes }) =>
        addedNodes.forEach((line) => heard.push(line.textContent))
    )).observe(document.querySelector("[aria-live]"), { childList: true });
    new MutationObserver(() => (focusLost += document.activeElement === document.body))
        .observe(document.getElementById("moves"), { childList: true, subtree: true });
}"""


def has_focus(page, selector):
    return page.evaluate("(selector) => document.activeElement.matches(selector)", selector)


def reach(page, selector, key="Tab"):
    for _press in range(80):
        if has_focus(page, selector):
            return
        page.keyboard.press(key)
    raise AssertionError(f"{key} does not reach {selector}.")


def type_into(page, name, text):
    reach(page, f"[name={name}]")
    page.keyboard.type(text)


def read_out(page, key):
    """What the key adds to the live region. Nothing else may be happening at the table."""
    before = page.evaluate("heard.length")
    page.keyboard.press(key)
    (line,) = page.evaluate("heard")[before:]
    return line


def card_names(page, within):
    return page.locator(f"{within} .card").evaluate_all("(cards) => cards.map((card) => card.ariaLabel)")


def create_a_table_of_two_hands(page):
    reach(page, "main [href='/tables/new/']")
    page.keyboard.press("Enter")
    page.wait_for_url("/tables/new/")
    type_into(page, "name", "Ann")
    for fold in "#house-rules", ".group:has([name=max_hands])":
        reach(page, f"{fold} > summary")
        page.keyboard.press("Enter")
    type_into(page, "max_hands", "2")
    for seat in 1, 2, 3:
        type_into(page, f"seat_{seat}", "Easy")
    reach(page, "main .button.large")
    page.keyboard.press("Enter")
    page.wait_for_url(TABLE_URL)


def check_the_readings(page):
    assert read_out(page, "h") == ", ".join(card_names(page, "#hand"))
    assert re.findall(r": ([^,]+)", read_out(page, "t")) == card_names(page, "#trick")
    assert re.fullmatch(r"You & \w+ 0 0 bags took \d+ of \d+\. \w+ & \w+ 0 0 bags.*", read_out(page, "s"))
    assert read_out(page, "c").startswith("No clock is running. Your ")


def test_a_whole_game_is_played_by_keyboard_alone_and_all_of_it_is_announced(embedded, visitors):
    page = visitors.arrive(embedded)
    create_a_table_of_two_hands(page)
    expect(page.locator("[aria-live]")).to_have_count(1)
    expect(page.locator("#look")).to_be_visible()
    reach(page, "#look")
    page.evaluate(LISTEN)
    has_read = False

    while not (seen := wait_for_board(page, lambda seen: seen.actions or seen.over, "Ann's turn")).over:
        if "look" in seen.actions:
            reach(page, "#look", "ArrowUp")
        elif "bid 3" in seen.actions:
            page.keyboard.press("3")
        else:
            if not has_read and len(seen.trick) in (1, 2, 3):
                check_the_readings(page)
                has_read = True
            reach(page, "[value^=play]", "ArrowRight")
        action = page.evaluate("document.activeElement.value")
        page.keyboard.press("Enter")
        wait_for_board(page, lambda now, action=action: action not in now.actions, f"{action!r} to be taken")

    heard = " ".join(page.evaluate("heard"))
    assert has_read
    assert page.evaluate("focusLost") == 0
    assert has_focus(page, "#panel button")
    hands = page.locator("#sheet section").count()  # one, if a side has sunk to the floor
    assert heard.count("You bid 3.") == hands
    assert len(re.findall(r"\w bids \w+\.", heard)) >= 3 * (hands - 1)  # the first may come before the page does
    assert len(re.findall(r"You play the \w+ of \w+\.", heard)) == 13 * hands
    # With no pause between hands, a busy socket can skip from the last trick to the next deal.
    assert len(re.findall(r"plays the \w+ of \w+\.", heard)) >= 39 * hands - 3
    assert len(re.findall(r"takes? the book\.", heard)) >= 13 * hands - 1
    assert page.locator("#result").inner_text().strip() in heard


def test_a_card_keeps_the_focus_while_others_play_and_the_title_says_when_to_play_it(embedded, visitors):
    ann, bob = visitors.arrive(embedded), visitors.arrive(embedded)
    sit(bob, open_table(ann, bots=(1, 3)), "Bob", 2)
    play_until([ann, bob], lambda seen: seen.playable)
    if board(ann).playable:
        ann, bob = bob, ann  # whoever has to wait
    expect(bob).to_have_title(re.compile("Your turn"))
    expect(ann).not_to_have_title(re.compile("Your turn"))

    # A card of the suit that is led, so that the update makes it playable while it has the focus.
    turn = board(bob)
    led = (turn.trick or turn.playable)[0][1]
    hand = wait_for_board(ann, lambda seen: seen.turn == turn.turn, "both pages to agree").hand
    card = next((card for card in hand if card[1] == led), hand[0])
    reach(ann, f"#held-{card}-1", "ArrowRight")
    act(bob, turn, f"play {turn.playable[0]}")

    expect(ann).to_have_title(re.compile("Your turn"))
    assert has_focus(ann, f"#held-{card}-1")
    ann.keyboard.press("Enter")
    wait_for_board(ann, lambda seen: card not in seen.hand, "the card to be played")
