import re

import pytest
from playwright.sync_api import expect

from tests.stack.harness.playing import play_to_the_end
from tests.stack.harness.tables import TABLE_URL, table_id

PASSWORD = "seven of clubs"


@pytest.fixture
def site(embedded):
    embedded.python("""RuleSet.objects.get_or_create(name="One hand", defaults={"rules": {"max_hands": 1}})""")
    return embedded


def register(visitors, site, name):
    """The page of the queue, as a new member."""
    page = visitors.arrive(site, reduced_motion="reduce")  # drawing four tables in motion is slow
    page.get_by_role("main").get_by_role("link", name="Play rated").click()
    page.get_by_role("link", name="Register to play rated").click()
    form = {"username": name, "email": f"{name}@example.com", "password1": PASSWORD, "password2": PASSWORD}
    for field, value in form.items():
        page.locator(f"[name={field}]").fill(value)
    page.get_by_role("button", name="Register").click()
    page.wait_for_url("/ranked/")
    return page


def new_ratings(site, page):
    """By name, once the page's result screen has them."""
    expect(page.locator("#panel")).to_contain_text("Your rating")
    return site.python(f"""
        entries = LedgerEntry.objects.filter(game={table_id(page)!r})
        result = {{entry.player.username: str(entry.new) for entry in entries}}
    """)


def expect_in_rankings(page, pool, ratings):
    page.goto(f"/leaderboards/{pool}/")
    for name, rating in ratings.items():
        expect(page.get_by_role("row").filter(has_text=name)).to_contain_text(rating)


def test_four_newcomers_queue_play_and_find_themselves_in_the_rankings(site, visitors):
    pages = {name: register(visitors, site, name) for name in ("Nora", "Esme", "Saul", "Walt")}
    for count, page in enumerate(pages.values(), 1):
        page.get_by_role("button", name=re.compile("Find a game.*One hand")).click()
        expect(pages["Nora"].locator("#queues")).to_contain_text(f"{count} queueing")
    for page in pages.values():
        expect(page).to_have_title(re.compile("Game found"))
        page.get_by_role("button", name="Accept").click()
    for page in pages.values():
        page.wait_for_url(TABLE_URL)

    play_to_the_end(list(pages.values()))

    ratings = new_ratings(site, pages["Nora"])
    for name, page in pages.items():
        expect(page.locator("#panel")).to_contain_text(ratings[name])
    site.manage("nightly")
    expect_in_rankings(pages["Walt"], "people", ratings)


def test_a_lone_newcomer_does_the_same_with_bots(site, visitors):
    page = register(visitors, site, "Lone")
    page.get_by_label("Game", exact=True).select_option(label="One hand")
    page.get_by_label("Level").select_option("easy")
    page.get_by_role("button", name="Play rated with bots").click()
    page.wait_for_url(TABLE_URL)

    play_to_the_end([page])

    ratings = new_ratings(site, page)
    assert ratings["Lone"] != "1500"  # against easy bots even a draw moves it
    expect(page.locator("#panel")).to_contain_text(ratings["Lone"])
    site.manage("nightly")
    expect_in_rankings(page, "bots", ratings)
