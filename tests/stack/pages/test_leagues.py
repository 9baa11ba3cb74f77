import re

from playwright.sync_api import expect

from tests.stack.harness.playing import board, play_to_the_end
from tests.stack.harness.tables import TABLE_URL
from tests.stack.harness.waiting import wait_until

PASSWORD = "seven of clubs"
ROSTER = """Spring league;;

Pair;Player name;Email address
Bag Ladies;Renée Adams;renee@league.example
Bag Ladies;Dana Lee;dana@league.example
Nil Desperandum;Björn Ek;bjorn@league.example
Nil Desperandum;Kim Park;kim@league.example
"""


def log_in(page, name, password):
    page.goto("/accounts/login/")
    page.locator("[name=login]").fill(name)
    page.locator("[name=password]").fill(password)
    page.get_by_role("button", name="Log in").click()


def take_step(page, title):
    page.get_by_role("link", name=title).click()
    page.get_by_role("button", name=title).click()


def set_up_a_season(admin):
    admin.get_by_role("link", name="Leagues").click()
    admin.get_by_role("link", name="Create a league").click()
    admin.get_by_label("Name").fill("Tuesday Club")
    admin.get_by_role("button", name="Create a league").click()
    admin.get_by_role("link", name="Create a season").click()
    admin.get_by_text("House rules", exact=True).click()
    admin.get_by_text("Winning and losing").click()
    admin.locator("[name=max_hands]").fill("1")
    admin.get_by_role("button", name="Create a season").click()

    admin.get_by_role("link", name="Import a roster").click()
    upload = {"name": "roster.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("cp1252")}
    admin.get_by_label("Roster").set_input_files(upload)
    admin.get_by_role("button", name="Preview").click()
    expect(admin.locator("main")).to_contain_text("Björn Ek")
    admin.get_by_role("button", name="Import and send invitations").click()


def accept_by_email(visitors, site, name):
    mail = re.compile(rf"To: {name}@league\.example\n.*?(http://\S+/invitations/\S+)", re.DOTALL)
    page = visitors.arrive(site, reduced_motion="reduce")  # drawing four tables in motion is slow
    page.goto(wait_until(lambda: mail.search(site.web.log), f"{name}'s invitation")[1])
    page.locator("main").get_by_role("link", name="Register").click()
    for field, value in {"username": f"{name}-lg", "password1": PASSWORD, "password2": PASSWORD}.items():
        page.locator(f"[name={field}]").fill(value)
    page.get_by_role("button", name="Register").click()
    page.get_by_role("button", name="Take my place").click()
    return page


def test_an_admin_sets_up_a_league_and_a_fixture_changes_its_standings(embedded, visitors):
    embedded.python(f"Player.objects.create_user('league-admin', password={PASSWORD!r}, is_staff=True)")
    admin = visitors.arrive(embedded)
    log_in(admin, "league-admin", PASSWORD)
    set_up_a_season(admin)
    pages = [accept_by_email(visitors, embedded, name) for name in ("renee", "dana", "bjorn", "kim")]
    take_step(admin, "Start the season")
    admin.get_by_role("button", name="Publish the round").click()
    expect(admin.locator("main")).to_contain_text("To play")

    for page in pages:
        page.reload()
        page.get_by_role("link", name=re.compile("Round 1")).click()
        page.get_by_role("button", name="Check in").click()
    for page in pages:
        page.wait_for_url(TABLE_URL)
    play_to_the_end(pages)

    ours, theirs = board(pages[0]).totals
    winner = "Bag Ladies" if ours > theirs else "Nil Desperandum"
    pages[0].get_by_role("link", name="See the standings").click()
    top = pages[0].locator(".standings tbody tr").first
    expect(top).to_contain_text(winner)
    expect(top).to_contain_text(f"+{abs(ours - theirs)}")
