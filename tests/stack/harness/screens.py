"""The screens that people play on, and whether a table fits them."""

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
PHONE_ON_ITS_SIDE = {"viewport": {"width": 667, "height": 375}, "has_touch": True}
CORNER = {"x": 10, "y": 20}  # the rest of a card lies under the next

_OVERFLOW = """() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    return [scrollWidth - innerWidth, scrollHeight - innerHeight];
}"""
_OFF_SCREEN_OR_COVERED = """() => [...document.querySelectorAll("button[name=action], .plate")].filter((part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    if (left < 0 || right > innerWidth || top < 0 || bottom > innerHeight) return true;
    const tapped = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return part.name === "action" && (!part.contains(tapped) || right - left < 24);
}).map((part) => part.id)"""
_OUTSIDE_THE_SAFE_AREA = """(safe) => {
    const parts = document.querySelectorAll("a, button, input, select, h1, h2, p, table, dialog, .plate");
    const ends = Math.max(innerHeight, document.documentElement.scrollHeight);
    const scroller = (part) =>
        part && (/auto|scroll/.test(getComputedStyle(part).overflow) ? part : scroller(part.parentElement));
    return [...parts].filter((part) => {
        if (!part.checkVisibility() || part.closest(".unseen, .held")) return false;
        const box = (scroller(part.parentElement) ?? part).getBoundingClientRect();
        const padding = part.matches("p") ? parseFloat(getComputedStyle(part).paddingLeft) : 0;
        return box.width > 1 && (box.left + padding < safe.left - 1 || box.right - padding > innerWidth - safe.right + 1
            || box.top + scrollY < safe.top - 1 || box.bottom + scrollY > ends - safe.bottom + 1);
    }).map((part) => part.id || part.outerHTML.slice(0, 60));
}"""


def overflow(page):
    """How far the page scrolls, across and down."""
    return page.evaluate(_OVERFLOW)


def out_of_reach(page):
    """The ids of the seats and moves that are off the screen, covered, or too narrow for a finger."""
    return page.evaluate(_OFF_SCREEN_OR_COVERED)


def under_the_notch(page, top=0, side=0, bottom=0):
    """The words and controls that a phone would hide, if its notch and home bar took so many pixels."""
    devtools = page.context.new_cdp_session(page)
    insets = {"top": top, "left": side, "right": side, "bottom": bottom}
    devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    hidden = page.evaluate(_OUTSIDE_THE_SAFE_AREA, insets)
    devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": {}})
    devtools.detach()
    return hidden
