import json
import re
import sys

from playwright.sync_api import expect

from tests.games.engine.records import dealing_by_the_book as book
from tests.stack.harness.playing import play_until
from tests.stack.harness.processes import run
from tests.stack.harness.sites import CHECKOUT
from tests.stack.harness.tables import play_now, table_id


def manuals_bot():
    (program,) = re.findall(r"```python\n(.*?)```", (CHECKOUT / "docs/api.md").read_text(), re.DOTALL)
    return program


def test_the_manuals_bot_sits_as_the_member_whose_token_it_is_given(embedded):
    token = embedded.console.execute(
        "from games.players.accounts.tokens import create_token\n"
        "result = create_token(Player.objects.create_user('Botanist'), 'Bot')"
    )
    seated = manuals_bot().partition("while ")[0] + "print(table['players'][0], call(f'{path}/leave', {}, token))"
    assert run([sys.executable, "-I", "-c", seated, embedded.url], env={"SPADES_TOKEN": token}).startswith("Botanist ")


def test_the_manuals_bot_plays_a_whole_game_whose_record_passes_verify(embedded, tmp_path):
    (path := tmp_path / "game.json").write_text(run([sys.executable, "-I", "-c", manuals_bot(), embedded.url], env={}))

    record = json.loads(path.read_text())
    assert record["result"]["reason"] in ("target", "max-hands")
    assert json.loads(embedded.manage("verify", str(path)))["deals"] == len(record["hands"])


def test_a_browser_confirms_its_own_entropy_and_steps_through_the_replay(embedded, visitors):
    page = visitors.arrive(embedded)
    play_now(page)
    play_until([page], lambda seen: len(seen.hand) == 10)
    replay = f"/games/{table_id(page)}/"
    page.locator("#controls").get_by_role("button", name="Leave").click()
    page.locator("#leave").get_by_role("button", name="Leave").click()
    page.wait_for_url("/")

    page.goto(f"{replay}check/")
    expect(page.locator("[data-verdict]:visible")).to_contain_text("its own randomness is in the list")
    record = page.request.get(f"{replay}record.json").json()
    assert len(record["proof"]["entropy"]) == 1
    assert list(book.deals_in(record)) == list(book.deals_of(record))

    def expect_moment(query, cards):
        expect(page).to_have_url(f"{replay}?{query}")
        expect(page.locator("#hand [role=img]")).to_have_count(cards)

    lead = next(number for number, action in enumerate(record["hands"][0]["actions"]) if " play " in action)
    page.get_by_role("link", name="Back to the replay").click()
    page.get_by_role("button", name="Next card").click()
    expect_moment("at=1", 52)
    page.get_by_role("button", name="Next book").click()
    expect_moment(f"at={lead}", 52)
    page.keyboard.press("ArrowDown")
    expect_moment(f"at={lead + 4}", 48)
    page.keyboard.press("ArrowLeft")
    expect_moment(f"at={lead + 3}", 49)
    page.get_by_role("slider").fill(str(lead + 8))
    expect_moment(f"at={lead + 8}", 44)
    page.get_by_label("Point of view").select_option("1")
    expect_moment(f"at={lead + 8}&seat=1", 11)
    page.reload()
    expect_moment(f"at={lead + 8}&seat=1", 11)
    page.keyboard.press("PageUp")
    expect_moment("at=0&seat=1", 0)

    with visitors.offline(page):
        page.get_by_role("button", name="Autoplay").click()
        expect(page.get_by_text("Connection lost")).to_be_visible()
        expect(page.get_by_role("button", name="Autoplay")).to_have_attribute("aria-pressed", "false")
        expect_moment("at=0&seat=1", 0)
    expect(page).to_have_url(f"{replay}?at={page.get_by_role('slider').input_value()}&seat=1")
    expect(page.get_by_text("Connection lost")).to_be_hidden()

    page.get_by_role("button", name="Autoplay").click()
    expect(page).to_have_url(re.compile(r"at=([2-9]|\d\d)&"))

    page.set_viewport_size({"width": 667, "height": 375})
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [667, 375]
    page.get_by_role("button", name="More").click()
    copy = page.locator("[data-copies]")
    copy.dblclick()
    expect(copy).to_have_text("Copied")
    expect(copy).to_have_text("Copy link")


def test_the_apis_reference_renders_from_this_site_alone(embedded, visitors):
    page, requested = visitors.arrive(embedded), []
    page.on("request", lambda request: requested.append(request.url))
    page.goto("/api/v1/docs")
    page.get_by_text("/api/v1/tables/{table_id}/actions").click()
    expect(page.get_by_text("a stale")).to_be_visible()
    assert [url for url in requested if not url.startswith((f"{embedded.url}/", "data:"))] == []
