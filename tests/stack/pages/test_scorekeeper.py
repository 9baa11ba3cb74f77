from playwright.sync_api import expect

from tests.stack.harness.browser import submit
from tests.stack.harness.screens import PHONE, overflow

US, THEM = "Ann & Cat", "Bob & Dan"


def step(page, side, by):
    for _ in range(abs(by)):
        page.get_by_role("button", name=f"{'More' if by > 0 else 'Fewer'} for {side}").last.tap()


def bid(page, ours, theirs):
    page.get_by_role("combobox", name=US).select_option(ours)
    page.get_by_role("combobox", name=THEM).last.select_option(theirs)
    page.get_by_role("button", name="Enter the bids").tap()
    expect(page.get_by_role("heading", name="Books")).to_be_focused()


def test_a_guest_keeps_a_game_of_joker_joker_deuce_on_a_phone_while_another_follows(embedded, visitors):
    keeper, watcher = (visitors.arrive(embedded, **PHONE) for _ in range(2))
    score, count = keeper.get_by_role("button", name="Score the hand"), keeper.locator("[data-counts=books] output")

    def both_show(*totals):
        for page in keeper, watcher:
            expect(page.locator("#totals .total")).to_have_text(list(totals))

    keeper.goto("/score/?preset=jjd")
    submit(keeper, "Start the sheet", name_0="Ann", name_1="Bob", name_2="Cat", name_3="Dan")
    watcher.goto(keeper.locator("#sheet-link").input_value())

    expect(count).to_have_text("12 of 13")  # the first hand bids itself
    step(keeper, US, 1)
    expect(keeper.get_by_role("spinbutton", name=THEM)).to_have_value("6")
    expect(score).to_be_in_viewport(ratio=1)
    score.dblclick()
    both_show("70", "60")

    bid(keeper, "8", "4")
    expect(watcher.locator(".called")).to_have_text(f"{US} 8{THEM} 4")
    step(keeper, US, -1)
    keeper.locator("#pad summary").tap()
    keeper.get_by_label("Who reneged").select_option(label=THEM)
    keeper.reload()
    expect(count).to_have_text("13 of 13")
    score.tap()
    both_show("152", "20")
    expect(watcher.locator("#rows")).to_contain_text(f"{THEM} reneged against {US}, and gave up 3 books.")

    bid(keeper, "10", "blind-6")
    step(keeper, THEM, -3)
    visitors.outage_expected = True
    with visitors.offline(keeper):
        score.tap()
        expect(keeper.get_by_text("No answer yet")).to_be_visible()
    both_show("352", "−100")
    expect(keeper.locator("#offline")).to_be_hidden()

    with keeper.expect_event("load"):
        keeper.locator("#row-0").get_by_role("link", name="Correct").tap()
    step(keeper, US, 1)
    keeper.get_by_role("button", name="Save the hand").tap()
    expect(keeper.get_by_role("alert").last).to_have_text("The books add up to 14, but a hand has 13.")
    step(keeper, THEM, -1)
    submit(keeper, "Save the hand")
    both_show("362", "−110")

    bid(keeper, "10", "")
    step(keeper, THEM, -3)
    score.tap()
    both_show("562", "−170")
    expect(watcher.locator("#winner")).to_have_text(f"{US} win")
    expect(keeper.get_by_role("button", name="Play again")).to_be_visible()
    assert (watcher.locator("#pad").count(), overflow(keeper)[0], overflow(watcher)[0]) == (0, 0, 0)
