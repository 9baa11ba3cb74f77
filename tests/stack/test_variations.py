import pytest
from playwright.sync_api import expect

from tests.stack.playing import play_until
from tests.stack.tables import TABLE_URL

_OFF_SCREEN_OR_COVERED = """() => [...document.querySelectorAll("button[name=action], .plate")].filter((part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    if (left < 0 || right > innerWidth || top < 0 || bottom > innerHeight) return true;
    const tapped = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return part.name === "action" && (!part.contains(tapped) || right - left < 24);
}).map((part) => part.id)"""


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
            assert page.evaluate(_OFF_SCREEN_OR_COVERED) == []
        return seen.over

    play_until([page], is_over)

    assert offered >= must_offer
    expect(page.locator("#panel")).to_contain_text("This hand")
