from playwright.sync_api import expect

from tests.stack.harness.tables import open_table, sit

MARKUP = "<b>Hello</b> <img src=x> & welcome"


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
