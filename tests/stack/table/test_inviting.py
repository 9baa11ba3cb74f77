import re

from playwright.sync_api import expect

from tests.stack.harness.tables import open_table

# Chromium on Linux has no share sheet. This one is closed the first time, and out of order the second.
SHEET = """window.shared = [];
navigator.share = async (data) => {
    throw new DOMException("", shared.push(data) === 1 ? "AbortError" : "NotAllowedError");
}"""


def test_a_friend_comes_in_by_the_code_and_the_link_is_shared_or_else_copied(embedded, visitors):
    ann, bob = visitors.arrive(embedded), visitors.arrive(embedded)
    ann.add_init_script(SHEET)
    link = open_table(ann, bots=(1, 3))
    share, copy = (ann.locator(f".lobby-bar [data-{does}]") for does in ("shares", "copies"))

    share.click()
    expect(copy).to_be_hidden()
    share.click()
    expect(copy).to_have_text("Copied")
    assert [data["url"] for data in ann.evaluate("shared")] == [link, link]

    assert not re.search("[0-9a-f]{64}", ann.locator("body").inner_text())
    ann.get_by_role("button", name="Fair deal").click()
    expect(ann.locator("#fair-deal code")).to_have_text(ann.locator("#shuffle").get_attribute("data-commitment"))
    ann.keyboard.press("Escape")

    ann.get_by_role("button", name="Show QR code").click()
    expect(ann.get_by_role("img", name="QR code")).to_be_visible()
    bob.get_by_label("Have a table's code?").fill(ann.locator("#invite .join-code").inner_text())
    bob.keyboard.press("Enter")
    bob.wait_for_url(link)
