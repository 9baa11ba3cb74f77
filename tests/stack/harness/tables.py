"""Getting to a table through the site's own pages, and reading it back from the database."""

import re
from typing import NamedTuple
from urllib.parse import urlencode

from playwright.sync_api import expect

TABLE_URL = re.compile(r"/tables/(?!new/)(\w+)/$")


class Logged(NamedTuple):
    seat: int
    text: str
    by: str
    at: float  # as `time.time()`


def table_id(page):
    return TABLE_URL.search(page.url)[1]


def play_now(page):
    page.get_by_role("button", name="Play now").click()
    page.wait_for_url(TABLE_URL)


def unfolded(page, option):
    """An option's box under "House rules", with its group open."""
    for heading in page.locator(f".group:not([open]):has([name={option}]) summary").all():
        heading.click()
    return page.locator(f"[name={option}]")


def create_table(page, name, bots=(), listed=False, **house_rules):
    """A table of Quick, with the host in seat 0 and medium bots in the seats `bots`. Returns its link."""
    page.goto("/tables/new/")
    page.get_by_label("Your name").fill(name)
    page.locator("label:has([name=preset][value=quick])").click()
    expect(page.locator("[name=target]")).to_have_attribute("placeholder", "250")  # the form has been redrawn
    if house_rules:
        page.get_by_text("House rules", exact=True).click()
    for option, value in house_rules.items():
        unfolded(page, option).fill(str(value))
    for seat in bots:
        page.locator(f"[name=seat_{seat}]").select_option("medium")
    if listed:
        page.get_by_label("list it on the home page").check()
    page.get_by_role("button", name="Create the table").click()
    page.wait_for_url(TABLE_URL)
    return page.locator("#share-link").input_value()


def open_table(page, bots=(1, 2, 3), **fields):
    """Ann's table, with easy bots in the seats `bots`, from a form that its address fills in. Returns its link."""
    seats = {f"seat_{seat}": "easy" for seat in bots}
    page.goto(f"/tables/new/?{urlencode({'name': 'Ann', **seats, **fields})}")
    page.get_by_role("button", name="Create the table").click()
    page.wait_for_url(TABLE_URL)
    return page.url


def sit(page, link, name, seat):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    with page.expect_event("load"):
        page.locator(f"#seat-{seat}").get_by_role("button", name="Sit here").click()
    expect(page.locator(f"#seat-{seat}")).to_contain_text(name)


def partners_against_bots(visitors, site, **house_rules):
    """The pages of Ann, in seat 0, and Bob, in seat 2, at a game that has just begun."""
    ann, bob = visitors.arrive(site, reduced_motion="reduce"), visitors.arrive(site, reduced_motion="reduce")
    sit(bob, create_table(ann, "Ann", bots=(1, 3), **house_rules), "Bob", 2)
    return ann, bob


def logged_actions(site, table):
    rows = site.python(f"""
        moves = Move.objects.filter(table={table!r}, kind="action")
        result = [(move.seat, move.text, move.by, move.at.timestamp()) for move in moves]
    """)
    return [Logged(*row) for row in rows]
