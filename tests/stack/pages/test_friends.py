from playwright.sync_api import expect

from tests.stack.harness.tables import TABLE_URL
from tests.stack.harness.waiting import wait_until

PASSWORD = "seven of clubs"


def register(visitors, site, name):
    """The friends page, as a new member who was a guest first, and so registered with the bell's socket open."""
    page = visitors.arrive(site)
    page.get_by_role("button", name="Play now").click()
    page.wait_for_url(TABLE_URL)
    page.goto("/friends/")
    page.get_by_role("link", name="Register to add friends").click()
    form = {"username": name, "email": f"{name}@example.com", "password1": PASSWORD, "password2": PASSWORD}
    for field, value in form.items():
        page.locator(f"[name={field}]").fill(value)
    page.get_by_role("button", name="Register").click()
    page.wait_for_url("/friends/")
    return page


def test_an_invitation_reaches_a_friends_open_page(embedded, visitors):
    fern, otto = (register(visitors, embedded, name) for name in ("Fern", "Otto"))
    fern.get_by_label("Their username").fill("otto")
    fern.get_by_role("button", name="Send request").click()
    otto.get_by_role("link", name="Notices: 1 unread").click()
    otto.get_by_role("link", name="Fern would like to be your friend.").click()
    otto.get_by_role("button", name="Accept request Fern").click()
    expect(otto.locator("#friends")).to_contain_text("Fern Online")

    # This page has two sockets, and both bring the notice.
    heard = set()
    otto.on("websocket", lambda socket: socket.on("framereceived", lambda _frame: heard.add(socket.url)))
    otto.goto("/ranked/")
    wait_until(lambda: otto.title() and len(heard) == 2, "both sockets")  # events arrive only during a call
    fern.goto("/")
    fern.get_by_role("button", name="Play Otto").click()
    fern.wait_for_url(TABLE_URL)

    toast = otto.locator(".toast.news")
    expect(toast).to_have_text("Fern invites you to play. Open")
    expect(otto.get_by_role("link", name="Notices: 1 unread")).to_be_visible()
    expect(otto.locator("#offline")).to_be_hidden()
    toast.get_by_role("link", name="Open").click()
    otto.wait_for_url(fern.url)
