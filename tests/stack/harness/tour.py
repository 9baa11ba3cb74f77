"""Every page of the site and every state of a table, one after another. Each stop yields its name and its page."""

from playwright.sync_api import expect

from tests.stack.harness.playing import act, play_until, wait_for_board
from tests.stack.harness.slow_line import SlowLine
from tests.stack.harness.tables import open_table

# By visitor. `furnishing.furnish` gives the values in braces.
PAGES = {
    "stranger": [
        "/",
        "/how-to-play/",
        "/about/",
        "/terms/",
        "/privacy/",
        "/daily/archive/",
        "/join/",
        "/house-rules/",
        "/house-rules/?jokers=yes&deuces=spade&nil=no&bid=team&to=500&bags=10",
        "/house-rules/eJyLVvIvLSpW0qmujQUAFakDyg/",
        "/private-seat/{private_seat}/",
        "/score/",
        "/score/{sheet}/keep/{sheet_key}/",
        "/ranked/",
        "/leaderboards/",
        "/leaderboards/bots/",
        "/members/{member}/",
        "/members/{member}/numbers/",
        "/numbers/",
        "/tournaments/",
        "/tournaments/new/",
        "/leagues/",
        "/leagues/{league}/",
        "/leagues/{league}/all-time/",
        "/leagues/seasons/{season}/",
        "/leagues/seasons/{season}/crosstable/",
        "/leagues/seasons/{season}/rules/",
        "/leagues/fixtures/{played}/",
        "/leagues/join/{join}/",
        "/leagues/welcome/{welcome}/",
        "/leagues/invitations/{invitation}/",
        "/games/upload/",
        "/games/upload/{upload}/",
        "/games/upload/{upload}/check/",
        "/games/upload/{upload}/review/",
        "/games/{game}/check/",
        "/games/{game}/review/",
        "/tournaments/{to_enter}/",
        "/tournaments/{to_enter}/invitations/{partner_link}/",
        "/tournaments/{bracket}/",
        "/tournaments/{podium}/",
        "/tournaments/{podium}/games/",
        "/tournaments/{hall}/",
        "/tournaments/{hall}/wall/",
        "{table_card}",
        "/accounts/login/",
        "/accounts/login/code/",
        "/accounts/signup/",
        "/accounts/inactive/",
        "/accounts/confirm-email/",
        "/accounts/confirm-email/{email_key}/",
        "/accounts/password/reset/",
        "/accounts/password/reset/done/",
        "/accounts/password/reset/key/{reset_key}/",
        "/accounts/password/reset/key/done/",
    ],
    "member": [
        "/",
        "/daily/",
        "/daily/{past_day}/",
        "/tables/new/",
        "/tournaments/new/?when=later",
        "/ranked/",
        "/score/{sheet}/",
        "/score/{sheet}/rows/0/",
        "/score/{sheet}/adjust/",
        "/score/{sheet}/dealer/",
        "/score/{sheet}/edit/",
        "/score/{sheet}/keepers/",
        "/score/{sheet}/delete/",
        "/friends/",
        "/friends/{friend}/challenge/",
        "/tables/{challenged_at}/challenge/",
        "/notices/",
        "/games/",
        "/games/{game}/?at=20",
        "/games/coach/",
        "/games/coach/{drill}/",
        "/rated/{game}/",
        "/tables/{game}/",
        "/tables/{game}/people/",
        "/people/{rival}/report/",
        "/leagues/fixtures/{to_play}/",
        "/leagues/do/sign-up/{entering}/",
        "/tournaments/{to_enter}/",
        "/tournaments/{to_enter}/speakers/",
        "/settings/",
        "/settings/rules/",
        "/settings/tokens/",
        "/settings/delete/",
        "/accounts/email/",
        "/accounts/password/change/",
        "/accounts/reauthenticate/",
        "/accounts/logout/",
    ],
    "organiser": [
        "/leagues/{league}/log/",
        "/leagues/{league}/members/",
        "/leagues/do/league-table/{league_id}/",
        "/leagues/seasons/{season}/schedule/",
        "/leagues/seasons/{entering}/entries/",
        "/leagues/seasons/{entering}/roster/",
        "/leagues/fixtures/{to_play}/",
        "/leagues/do/new-season/{league_id}/",
        "/accounts/password/set/",
    ],
    "staff": [
        "/leagues/do/create/",
        "/tournaments/{bracket}/host/",
        "/tournaments/{bracket}/host/cancel/",
        "/tournaments/{bracket}/log/",
        "/tournaments/{hall}/print/bracket/",
        "/tournaments/{hall}/print/cards/",
        "/tournaments/{hall}/print/slips/",
        "/tournaments/new/hall/",
        "/tournaments/{hall}/desk/",
        "/tournaments/{hall}/results/",
        "/tournaments/{hall}/sign-up-sheet/",
        "/tournaments/{hall}/desk/walk-in/",
        "/tournaments/{hall}/results/change/{hall_game}/",
        "/staff/",
        "/staff/closed/",
        "/staff/log/",
        "/staff/activity/",
        "/staff/reports/{report}/",
        "/staff/players/?name=tourist",
        "/staff/players/{rival}/",
        "/staff/players/{rival}/reports/",
        "/staff/players/{rival}/games/",
    ],
}
ERROR_PAGES = {"/nowhere/": 404, "/staff/": 403, "/games/nothing/": 404}


def furnish(site):
    return site.python("from tests.stack.harness.furnishing import furnish; result = furnish()")


def log_in(page, site, values, visitor):
    if session := values["sessions"].get(visitor):
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])


def dialog(page, name):
    page.locator(f"[data-opens={name}]:visible").first.click()
    if name == "people":
        expect(page.locator(".seat-list")).to_be_visible()
    if name == "invite":
        expect(page.locator(".qr-code")).to_be_visible()
    yield f"{name} dialog", page
    page.keyboard.press("Escape")


def table_states(ann, bob):
    """Ann hosts a game of two hands. Bob watches the first, and takes a bot's seat for the second."""
    line = SlowLine(ann)
    link = open_table(ann, bots=(1,), max_hands=2, clock=60)
    yield "waiting", ann
    for name in "people", "invite", "fair-deal":
        yield from dialog(ann, name)
    bob.goto(link)
    yield "invited", bob

    ann.get_by_label("Bots for the empty seats").select_option("easy")
    with ann.expect_event("load"):
        ann.get_by_role("button", name="Start with bots").click()
    seen = wait_for_board(ann, lambda seen: "bid blind-nil" in seen.actions, "Ann's turn")
    yield "face down", ann
    act(ann, seen, "look")
    yield "bidding", ann
    play_until([ann], lambda seen: len(seen.hand) == 11 and seen.playable)
    yield "playing", ann
    yield "watching", bob
    for name in "last", "rules", "settings", "leave":
        yield from dialog(ann, name)
    ann.keyboard.press("?")
    yield "keys dialog", ann
    ann.keyboard.press("Escape")

    ann.get_by_role("button", name="People").click()
    ann.locator("#offer-2").click()
    expect(bob.locator("#take-2")).to_be_visible()
    yield "offering a seat", ann
    ann.keyboard.press("Escape")
    yield "latecomer", bob
    bob.get_by_label("Your name").fill("Bob")
    bob.locator("#take-2").click()
    expect(bob.locator("#offer")).to_contain_text("when this hand ends")

    line.hold_after('id="next-hand"')
    play_until([ann], lambda seen: not seen.hand)
    expect(ann.locator("#next-hand, #look")).to_be_visible()
    if line.held is not None:  # with no pause between hands, a busy socket can skip to the next deal
        yield "hand over", ann
    line.release()
    expect(bob.locator("#look")).to_be_visible()
    bob.wait_for_load_state()
    bob.get_by_role("button", name="Chat").click()
    bob.locator("#phrases button").first.click()
    ann.get_by_role("button", name="Chat").click()
    expect(ann.locator("#chat-log")).to_contain_text("Bob")
    yield "chat", ann
    ann.keyboard.press("Escape")
    yield from dialog(ann, "scores")

    play_until([ann, bob], lambda seen: seen.over)
    expect(ann.locator("#result")).to_be_visible()
    yield "result", ann

    bob.goto("/")
    bob.get_by_role("button", name="Play a guided hand").click()
    expect(bob.locator(".suggested")).to_be_visible()
    yield "guided", bob
    bob.goto(link.replace("/tables/", "/games/"))
    for name in "practice", "share":
        yield from dialog(bob, name)
