"""The screens that people play on, and whether a table fits them."""

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
PHONE_ON_ITS_SIDE = {"viewport": {"width": 667, "height": 375}, "has_touch": True}
CORNER = {"x": 10, "y": 20}  # the rest of a card lies under the next

_OFF_SCREEN_OR_COVERED = """() => [...document.querySelectorAll("button[name=action], .plate")].filter((part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    if (left < 0 || right > innerWidth || top < 0 || bottom > innerHeight) return true;
    const tapped = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return part.name === "action" && (!part.contains(tapped) || right - left < 24);
}).map((part) => part.id)"""


def overflow(page):
    """How far the page scrolls, across and down."""
    return page.locator("html").evaluate("(it) => [it.scrollWidth - innerWidth, it.scrollHeight - innerHeight]")


def out_of_reach(page):
    """The ids of the seats and moves that are off the screen, covered, or too narrow for a finger."""
    return page.evaluate(_OFF_SCREEN_OR_COVERED)
