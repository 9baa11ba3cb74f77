from playwright.sync_api import expect

from tests.stack.harness.playing import play_until
from tests.stack.harness.tables import create_table


def test_the_deal_is_shown_without_error_to_someone_who_holds_no_cards(embedded, visitors):
    host, spectator = visitors.arrive(embedded), visitors.arrive(embedded)
    spectator.goto(create_table(host, "Ann", bots=(1, 2)))

    host.get_by_role("button", name="Start with bots").click()

    play_until([host], lambda seen: "bid 3" in seen.actions)
    expect(spectator.locator("#announcer")).to_contain_text("Hand 1 is dealt.")
    assert visitors.errors == []
