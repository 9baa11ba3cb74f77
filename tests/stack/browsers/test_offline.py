"""The service worker's page, when the device has a network and the site cannot be reached."""

from playwright.sync_api import expect

from tests.stack.browsers.spies import stop_the_clock, until

DARK_PAGE = "rgb(16, 23, 20)"


def test_a_site_out_of_reach_gets_a_page_in_the_players_theme_that_comes_back_by_itself(arrive, network, visitors):
    page = arrive()
    until(page, "navigator.serviceWorker.controller !== null")
    page.goto("/settings/")
    with page.expect_response("**/settings/preferences/"):
        page.locator("[name=theme]").select_option("dark")
    stop_the_clock(page)

    network.go_down()
    page.goto("/how-to-play/#scoring")
    expect(page.get_by_role("heading")).to_have_text("The site is not answering")
    expect(page.locator("body")).to_have_css("background-color", DARK_PAGE)
    with page.expect_event("requestfailed"):
        page.clock.run_for(4000)
    with page.expect_event("load"):
        page.get_by_role("link", name="Try again").click()
    expect(page.get_by_role("heading")).to_have_text("The site is not answering")

    network.come_back()
    page.clock.run_for(4000)
    expect(page.get_by_role("heading", level=1)).to_contain_text("How to play")
    assert page.url == f"{network.url}/how-to-play/#scoring"
    visitors.errors[:] = [error for error in visitors.errors if "net::ERR_" not in error]
