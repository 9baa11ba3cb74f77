from playwright.sync_api import expect

from tests.stack.harness.tables import TABLE_URL


def test_a_new_word_is_taken_up_with_the_dialog_still_open(embedded, visitors):
    page = visitors.arrive(embedded)
    page.get_by_role("button", name="Play a guided hand").click()
    page.wait_for_url(TABLE_URL)
    page.get_by_role("button", name="Settings").click()

    for word in "trick", "book":
        page.get_by_label("Books or tricks").select_option(f"{word}s")
        expect(page.get_by_label(f"Finish a hand whose remaining {word}s are certain")).to_be_visible()
        expect(page.locator("#last-title")).to_have_text(f"The last {word}")
        expect(page.locator("#id_words option")).to_have_text(["Books", "Tricks"])
