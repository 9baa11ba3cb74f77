import pytest
from playwright.sync_api import expect

from tests.stack.harness.playing import wait_for_board
from tests.stack.harness.screens import CORNER, PHONE, out_of_reach, overflow
from tests.stack.harness.tables import open_table, sit

MARKUP = "<b>Hello</b> <img src=x> & welcome"
PHONES = (320, 568), (360, 640), (390, 844), (568, 320), (640, 360), (844, 390)
BUBBLES_STAY = "{ const later = setTimeout; setTimeout = (act, ms) => later(act, /bubble/.test(act) ? 1e6 : ms); }"
COVERED = """async () => {
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    const boxes = (selector) => [...document.querySelectorAll(selector)]
        .filter((part) => part.checkVisibility({ visibilityProperty: true }))
        .map((part) => [part.closest("[id]").id, part.getBoundingClientRect()]);
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const needed = boxes("#hand .card, #trick .card, #panel button");
    const covered = boxes("#chat, #one-tap, .bubble").flatMap(([talk, box]) =>
        needed.filter(([, other]) => meet(box, other)).map(([part]) => `${talk} covers ${part}`));
    return { covered, bubbles: boxes(".bubble").length };
}"""


def say(page, text):
    page.get_by_label("Your message").fill(text)
    page.get_by_role("button", name="Send", exact=True).click()
    expect(page.locator("#chat-log")).to_contain_text(text)


def test_what_is_typed_arrives_as_text_until_its_speaker_is_muted(embedded, visitors):
    ann, bob = visitors.arrive(embedded), visitors.arrive(embedded)
    sit(bob, open_table(ann, bots=(1, 3)), "Bob", 2)
    expect(ann.locator("#look")).to_be_visible()

    bob.get_by_role("button", name="Chat").click()
    say(bob, MARKUP)

    expect(bob.get_by_label("Your message")).to_have_value("")
    expect(ann.locator(".bubble")).to_have_text(MARKUP)
    expect(ann.locator("#announcer")).to_contain_text(f"Bob: {MARKUP}")
    expect(ann.locator("#unread")).to_have_text("1")
    ann.get_by_role("button", name="Chat").click()
    expect(ann.locator("#chat-log .words")).to_have_text(MARKUP)
    expect(ann.locator("#board img")).to_have_count(0)

    ann.get_by_role("button", name="Mute or report someone").click()
    ann.get_by_role("button", name="Mute Bob", exact=True).click()
    expect(ann.locator("#chat-log")).not_to_contain_text("Hello")
    ann.keyboard.press("Escape")
    say(bob, "Can you hear me?")
    say(ann, "Peace at last")
    expect(ann.locator("#chat-log")).not_to_contain_text("hear me")

    ann.get_by_role("button", name="Mute or report someone").click()
    for press, then in ("Unmute", "Mute"), ("Mute", "Unmute"), ("Unmute", "Mute"):  # one button, which keeps the focus
        ann.get_by_role("button", name=f"{press} Bob", exact=True).click()
        expect(ann.get_by_role("button", name=f"{then} Bob", exact=True)).to_be_focused()
    say(bob, "And now?")
    expect(ann.locator("#chat-log")).to_contain_text("And now?")


@pytest.mark.parametrize(("preset", "players"), [("classic", 4), ("seven-player", 7)])
def test_on_a_phone_no_talk_covers_a_card_or_a_bid_and_play_goes_on(embedded, visitors, preset, players):
    others = embedded.console.within("tests.stack.table.talkers")
    table, session = others.seat_among_people(preset, players)
    cookies = [{"name": "sessionid", "value": session, "url": embedded.url}]
    page = visitors.arrive(embedded, storage_state={"cookies": cookies}, reduced_motion="reduce", **PHONE)
    page.add_init_script(BUBBLES_STAY)
    page.goto(f"/tables/{table}/")
    others.everyone_says(table, "Well now, would you look at who finally came to play " * 3)
    expect(page.locator(".bubble")).to_have_count(players)

    def measure():
        for width, height in PHONES:
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(COVERED) == {"covered": [], "bubbles": players}, (width, height)
            assert (out_of_reach(page), overflow(page)) == ([], [0, 0]), (width, height)

    measure()
    page.locator("#chat-button").tap()
    measure()
    others.play_to_the_dealers_card(table)
    seen = wait_for_board(page, lambda seen: seen.playable, "the last card of the book")
    assert len(seen.trick) == players - 1
    measure()
    page.locator("#chat .close").tap()
    measure()

    page.set_viewport_size(PHONE["viewport"])
    page.locator("#chat-button").tap()
    page.locator(f"[value='play {seen.playable[0]}']").click(position=CORNER)
    expect(page.locator("#hand button")).to_have_count(len(seen.hand) - 1)
    expect(page.locator("#chat")).to_be_visible()


def test_one_tap_talks_once_someone_can_hear_until_it_is_too_much_or_muted(embedded, visitors):
    ann, bob = (visitors.arrive(embedded, reduced_motion="reduce", **PHONE) for _ in range(2))
    bob.add_init_script(BUBBLES_STAY)
    link, talk = open_table(ann, bots=(1, 3)), ann.get_by_role("form", name="Table talk")
    expect(talk).to_be_hidden()
    sit(bob, link, "Bob", 2)

    talk.get_by_role("button", name="Ha ha!").tap()
    expect(bob.locator("#announcer")).to_contain_text("Ann: Ha ha!")
    bubble, seat = bob.locator(".bubble svg").bounding_box(), bob.locator("#seat-0").bounding_box()
    assert bubble["width"] > talk.locator("svg").first.bounding_box()["width"]
    assert max(abs(bubble[axis] - seat[axis]) for axis in "xy") < seat["width"] + 30

    for _ in range(5):
        talk.get_by_role("button", name="My bad").tap()
    expect(ann.locator("#notice")).to_contain_text("Easy now")
    expect(bob.locator("#chat-log li")).to_have_count(5)
    expect(bob.locator(".bubble")).to_have_text("My bad")

    bob.get_by_role("button", name="People").tap()
    bob.get_by_role("button", name="Mute Ann", exact=True).tap()
    expect(bob.locator(".bubble")).to_have_count(0)
    ann.get_by_role("button", name="Settings").tap()
    ann.locator("[name=show_chat]").uncheck()
    expect(ann.locator("#one-tap")).to_be_hidden()
