from playwright.sync_api import expect

from tests.stack.harness.playing import board
from tests.stack.harness.screens import PHONE
from tests.stack.harness.tables import open_table, sit, table_id


def hand_of(page):
    expect(page.locator("#hand button")).to_have_count(13)
    return board(page).hand


def test_a_guests_seat_moves_by_their_link_and_then_by_the_hosts_leave(embedded, visitors):
    ann, messenger, browser = (visitors.arrive(embedded, reduced_motion="reduce", **PHONE) for _ in range(3))
    invitation = open_table(ann, bots=(1, 3), blind_nil=0)
    sit(messenger, invitation, "Bob", 2)
    dealt = hand_of(messenger)

    browser.goto(invitation)
    browser.get_by_role("button", name="Seated in another browser?").click()
    expect(browser.get_by_role("dialog")).to_contain_text("Continue on another device")
    messenger.get_by_role("button", name="People").click()
    messenger.get_by_role("button", name="Continue on another device").click()
    link = messenger.get_by_label("Your private link").input_value()
    messenger.get_by_role("link", name="Back to the table").click()
    browser.goto(link)
    browser.get_by_role("button", name="Yes, continue here").click()
    assert hand_of(browser) == dealt
    expect(messenger.get_by_text("being played from another browser")).to_be_visible()

    browser.close()
    messenger.context.clear_cookies()
    messenger.reload()
    embedded.python(f"""
        # Spares the wait until Bob shows as away.
        from datetime import timedelta
        from django.db.models import F
        ago = timedelta(seconds=15)
        Move.objects.filter(table={table_id(ann)!r}, kind="seat").update(at=F("at") - ago)
        Table.objects.get(pk={table_id(ann)!r}).seats.filter(number=2).update(seen_at=F("seen_at") - ago)
    """)
    with messenger.expect_event("load"):
        messenger.get_by_role("button", name="Ask for Bob's seat").click()
    expect(messenger.locator("#offer")).to_contain_text("Wait here for the answer")
    ann.get_by_role("button", name="Hand it over").click()
    assert hand_of(messenger) == dealt
