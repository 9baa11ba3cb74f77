import re
import time

from playwright.sync_api import expect

from tests.stack.harness.browser import submit
from tests.stack.harness.playing import board, play_until
from tests.stack.harness.screens import PHONE, overflow
from tests.stack.harness.tables import TABLE_URL, create_table, play_now, sit, table_id
from tests.stack.harness.waiting import wait_until


def test_a_newcomer_on_a_phone_is_one_tap_from_a_hand_of_joker_joker_deuce(embedded, visitors):
    page = visitors.arrive(embedded, **PHONE)
    for game in "Classic", "Joker-Joker-Deuce", "Deuces High":
        expect(page.get_by_role("button", name=game)).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Joker-Joker-Deuce").tap()
    expect(page.locator("#hand [role=img]")).to_have_count(13)
    assert "Joker-Joker-Deuce" in page.title()


def test_a_family_names_its_game_brings_a_friend_by_code_bids_as_a_team_and_gets_it_again_next_day(embedded, visitors):
    page, friend = (visitors.arrive(embedded, **PHONE, reduced_motion="reduce") for _ in range(2))

    def tap(name):
        with page.expect_event("load"):
            page.get_by_role("link", name=name).tap()

    tap("How does your family play?")
    tap("No jokers")
    page.go_back()
    expect(page.locator(".answers [aria-current]")).to_contain_text("No jokers")
    for answer in "Yes, big and little", "The 2♦ and", "No nil", "Together, and board", "350", "No penalty":
        assert overflow(page) == [0, 0]
        tap(answer)
    page.get_by_label("Name these rules").fill("Nan's")
    page.locator("[name=bot]").select_option("medium")
    page.get_by_role("button", name="Open a table for friends").tap()
    page.wait_for_url(TABLE_URL)

    submit(friend, "Join", code=page.locator(".lobby-bar .join-code").first.text_content())
    sit(friend, friend.url, "Cal", 2)
    expect(page.locator("#level")).to_have_value("medium")
    with page.expect_event("load"):
        page.get_by_role("button", name="Start with bots").tap()
    first = play_until([page, friend], lambda seen: "say 2+1" in seen.actions)
    partner = friend if first is page else page
    first.locator("label[for=sure-2]").tap()
    first.get_by_role("button", name="I've got 2 and a possible").tap()
    expect(partner.locator("[data-spot=n] .said")).to_have_text("I've got 2 and a possible")
    expect(partner.locator("#announcer")).to_contain_text("says, “I've got 2 and a possible.”")
    partner.get_by_role("button", name="I've got 3", exact=True).tap()
    expect(first.locator("#panel")).to_contain_text("Together: 5 and a possible.")
    first.locator("#bid-5").tap()
    expect(partner.locator("#announcer")).to_contain_text("We'll go 5.")
    play_until([page, friend], lambda seen: seen.playable)
    embedded.console.within("tests.stack.harness.backstage").let_bots_finish(table_id(page))  # six hands are slow
    expect(page.get_by_role("button", name="Play again with Cal")).to_be_visible()

    lasting = [cookie for cookie in page.context.cookies() if cookie["expires"] > time.time() + 2 * 24 * 3600]
    later = visitors.arrive(embedded, storage_state={"cookies": lasting}, **PHONE)
    expect(later.locator("#usual-game")).to_have_text("Deals Nan's")
    play_now(later)
    expect(later.locator("#hand [role=img]")).to_have_count(13)
    assert "Nan's" in later.title()
    expect(later.locator("#rules")).to_contain_text("reaches 350")


def test_the_list_of_open_tables_keeps_itself_up_to_date(site, visitors):
    watcher, ann, bob = (visitors.arrive(site) for _ in range(3))

    link = create_table(ann, "Ann", listed=True)
    row = watcher.locator(f"#open-{table_id(ann)}")
    expect(row).to_contain_text("3 seats")

    sit(bob, link, "Bob", 1)
    expect(row).to_contain_text("Ann, Bob")
    expect(row).to_contain_text("2 seats")

    ann.get_by_role("button", name="Start with bots").click()
    expect(row).to_have_count(0)


def test_a_guest_who_registers_keeps_the_game_through_logging_out_and_resetting_the_password(embedded, visitors):
    page = visitors.arrive(embedded)
    play_now(page)
    before = board(play_until([page], lambda seen: seen.playable))
    game = page.locator(f"#your-games a[href*='{table_id(page)}']")

    page.goto("/")
    page.get_by_role("banner").get_by_role("link", name="Register").click()
    forgotten = "nil and void 13"
    submit(page, "Register", username="Marge", email="marge@example.com", password1=forgotten, password2=forgotten)
    expect(game).to_be_visible()

    page.get_by_role("link", name="Settings: Marge").click()
    submit(page, "Log out")
    expect(page.get_by_role("button", name="Play now")).to_be_visible()
    expect(game).to_have_count(0)

    page.get_by_role("link", name="Log in").click()
    page.get_by_role("link", name="Forgot your password?").click()
    page.wait_for_url("**/password/reset/")
    submit(page, "Send the link", email="marge@example.com")
    link = wait_until(lambda: re.search(r"http://\S+/password/reset/key/\S+", embedded.web.log), "the e-mail")
    page.goto(link[0])
    submit(page, "Change password", password1="ten for 200!", password2="ten for 200!")

    page.get_by_role("banner").get_by_role("link", name="Log in").click()
    submit(page, "Log in", login="Marge", password="ten for 200!")
    with page.expect_event("load"):
        game.click()
    assert board(page) == before
    expect(page.locator("#seat-0")).to_contain_text("Marge")
    play_until([page], lambda seen: len(seen.hand) == 12)
