import pytest
from playwright.sync_api import expect

from tests.stack.harness.playing import play_until
from tests.stack.harness.screens import PHONE, out_of_reach
from tests.stack.harness.tables import TABLE_URL, open_table


@pytest.mark.parametrize(
    ("choice", "must_offer"),
    [
        ("preset=jjdd", {"play"}),
        ("preset=blind-nil-200&blind_behind=0", {"bid", "pass", "play"}),
        ("preset=two-player", {"keep", "bid", "play"}),
        ("preset=eight-player", {"bid", "play"}),
        ("preset=cutthroat&deck=jokers", {"bid", "play"}),  # eighteen cards
    ],
)
def test_a_hand_of_a_variation_is_played_on_a_phone(embedded, visitors, choice, must_offer):
    page = visitors.arrive(embedded, viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    page.goto(f"/tables/new/?{choice}&fixed_hands=1")
    page.get_by_label("Your name").fill("Ann")
    for seat in page.locator("[name^=seat_]").all():
        seat.select_option("easy")
    page.get_by_role("button", name="Create the table").click()
    page.wait_for_url(TABLE_URL)
    offered = set()
    if "pass" in must_offer:
        page.locator("[value='bid blind-nil']").click()
        offered.add("bid")

    def is_over(seen):
        if verbs := {action.split()[0] for action in seen.actions} - offered:
            offered.update(verbs)
            assert out_of_reach(page) == []
        return seen.over

    play_until([page], is_over)

    assert offered >= must_offer
    expect(page.locator("#panel")).to_contain_text("This hand")


def test_eight_on_a_phone_see_their_contract_their_partner_and_whole_names_under_no_toast(embedded, visitors):
    page = visitors.arrive(embedded, **PHONE, reduced_motion="reduce")
    open_table(page, range(1, 8), preset="eight-player", name="Christopher")
    play_until([page], lambda seen: any(action.startswith("play") for action in seen.actions))
    expect(page.locator(".contract").first).to_be_visible()
    for seat, who in (0, "You"), (4, "Partner bot"):
        expect(page.locator(f"#seat-{seat}").get_by_text(who, exact=True)).to_be_visible()
    clipped = "(names) => names.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent)"
    assert page.locator(".who b, .names").evaluate_all(clipped) == []

    lowest = page.evaluate("""async () => {
        const { callOut } = await import("/static/js/table/page.js");
        for (const text of ["Spades are broken.", "Your nil is lost.", "Set: You & Wren can no longer make 4."])
            callOut(text);
        offline.hidden = false;
        const news = [...document.querySelectorAll(".callout, .toast")];
        return Math.max(...news.map((it) => it.getBoundingClientRect().bottom));
    }""")
    assert 0 < lowest <= page.locator("#scoreboard").bounding_box()["y"]
