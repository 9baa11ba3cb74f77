"""What only a browser can lose: by a redraw, by Back, or with its connection."""

from playwright.sync_api import expect

from tests.stack.harness.tables import TABLE_URL, open_table, play_now, unfolded


def test_the_new_table_form_keeps_its_choices_through_redraws_and_back(embedded, visitors):
    page = visitors.arrive(embedded)
    page.goto("/tables/new/")
    page.get_by_label("Your name").fill("Ann")
    page.get_by_label("Deuces High The four twos").check()
    page.get_by_text("House rules", exact=True).click()
    unfolded(page, "deck").select_option("deuces-high")
    unfolded(page, "target").fill("321")
    expect(unfolded(page, "blind_six")).to_be_visible()
    expect(page.get_by_label("Lowest blind bid")).to_be_hidden()
    page.get_by_label("Blind team bids").select_option("yes")
    expect(page.get_by_label("Lowest blind bid")).to_be_visible()
    page.get_by_label("Players", exact=True).select_option("6")
    page.get_by_label("Seat 6").select_option("easy")
    page.get_by_role("button", name="Create the table").click()
    page.wait_for_url(TABLE_URL)
    expect(page.locator("#rules")).to_contain_text("highest first: 2 of spades")

    page.go_back()

    expect(page.locator("[name^=seat_]")).to_have_count(5)
    for name, value in {"deck": "deuces-high", "target": "321", "players": "6", "seat_5": "easy"}.items():
        expect(unfolded(page, name)).to_be_visible()
        expect(page.locator(f"[name={name}]")).to_have_value(value)


def test_a_bad_value_in_a_folded_group_is_unfolded(embedded, visitors):
    page = visitors.arrive(embedded)
    page.goto("/tables/new/?name=Ann&bag_value=5")
    page.get_by_role("button", name="Create the table").click()
    expect(page.get_by_label("Points for each bag")).to_be_focused()


def test_preferences_keep_always_show_my_cards_and_a_change_made_offline(embedded, visitors):
    page = visitors.arrive(embedded)
    play_now(page)
    page.get_by_role("button", name="Always show my cards").click()
    page.get_by_role("button", name="Settings").click()
    status = page.locator("#preferences-saved")
    expect(page.get_by_label("Always show my cards")).to_be_checked()
    page.get_by_label("Large cards").check()
    expect(status).to_have_text("Saved")

    page.goto("/settings/")
    with visitors.offline(page):
        page.get_by_label("Four-color deck").check()
        expect(status).to_contain_text("Not saved yet")
    expect(status).to_have_text("Saved")

    page.reload()
    for label in "Always show my cards", "Large cards", "Four-color deck":
        expect(page.get_by_label(label)).to_be_checked()


def test_leave_to_replace_a_saved_game_is_given_once(embedded, visitors):
    page = visitors.arrive(embedded)
    open_table(page, save_as="Fridays", target=111)
    page.goto("/tables/new/?save_as=Fridays&target=222")
    create = page.get_by_role("button", name="Create the table")
    create.click()
    expect(page.locator(".errorlist.nonfield")).to_contain_text("already have a saved game")
    page.get_by_label("Replace my saved game").check()
    expect(page.locator(".errorlist.nonfield")).to_have_count(0)
    create.click()
    page.wait_for_url(TABLE_URL)

    page.go_back()
    expect(page.locator("[name=target]")).to_have_value("222")
    expect(page.get_by_label("Replace my saved game")).not_to_be_checked()
