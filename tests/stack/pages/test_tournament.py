"""An evening's knockout, from the host's form to the podium."""

from contextlib import suppress

from playwright.sync_api import Error as PageMovedOn, expect

from tests.stack.harness.browser import submit
from tests.stack.harness.console import console
from tests.stack.harness.playing import act, board
from tests.stack.harness.screens import PHONE, overflow
from tests.stack.harness.sites import QUICK_HASHES
from tests.stack.harness.tables import TABLE_URL
from tests.stack.harness.waiting import PATIENCE, wait_until


def play_until(pages, condition, what):
    """The pages go from table to table by themselves."""

    def step():
        for page in pages:
            with suppress(PageMovedOn):
                if TABLE_URL.search(page.url) and (seen := board(page)).actions:
                    act(page, seen)
        return condition()

    wait_until(step, what, 3 * PATIENCE)


def test_a_knockout_outlasts_a_walkout_and_a_killed_server_with_no_step_by_its_host(own_site, visitors):
    site = own_site("embedded", SPADES_GRACE="12", DJANGO_SETTINGS_MODULE=QUICK_HASHES)
    visitors.outage_expected = True
    host, partner, walker, watcher = (visitors.arrive(site, **PHONE, reduced_motion="reduce") for _ in range(4))
    host.goto("/accounts/signup/?next=/tournaments/new/?max_hands=1")
    password = "nil and void 13"
    submit(host, "Register", username="Hosea", email="hosea@example.com", password1=password, password2=password)
    host.get_by_text("time limit, bots").tap()
    host.locator("[name=absence]").select_option("forfeit")
    expect(host.locator("#estimate")).to_contain_text("minutes")
    submit(host, "Create the tournament", name="Friday Night")
    for page, name in (partner, "Pat"), (walker, "Walt"):
        page.goto(host.url)
        submit(page, "Enter alone", name=name)
    watcher.goto(host.url)

    with console(site) as site.console:
        backstage = site.console.within("tests.stack.harness.backstage")
        backstage.bring_on_the_start(6)
        for page in host, partner, walker:
            page.wait_for_url(TABLE_URL)
        walker.close()
        first_table = host.url
        host.wait_for_url(lambda url: url != first_table, timeout=2000 * PATIENCE)
        site.web.kill()
        assert 2 in backstage.tournament_rounds_in_play()
        site.web.start()
        play_until([host, partner], lambda: watcher.locator(".podium").count(), "the podium")

    watcher_sees = watcher.locator("main")
    for heading in "Quarterfinals", "Semifinals", "Final":
        expect(watcher_sees.get_by_role("heading", name=heading, exact=True)).to_be_visible()
    expect(watcher_sees.locator(".ties").get_by_role("link", name="Replay")).to_have_count(7)
    assert overflow(watcher)[0] == 0
    watcher.goto(f"{watcher.url}log/")
    expect(watcher_sees).to_contain_text("forfeited a game, as a player was absent")
