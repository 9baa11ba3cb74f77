"""Reading a table's page, and playing a seat through its buttons."""

from typing import NamedTuple

from tests.stack.harness.waiting import PATIENCE, wait_until

_READ = """async () => {
    if (document.readyState !== "complete") await new Promise((loaded) => addEventListener("load", loaded));
    const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
    return {
        turn: Number(document.getElementById("turn").value),
        actions: all("button[name=action]", (button) => button.value),
        hand: all("#hand button", (card) => card.id.split("-")[1]),
        trick: all("#trick .played", (card) => card.id.split("-")[2]),
        totals: all("#scoreboard .total", (total) => Number(total.textContent.replace("−", "-"))),
        over: document.getElementById("result") !== null,
    };
}"""
_PRESS = """([turn, action]) => {
    const button = document.querySelector(`button[name=action][value="${action}"]`);
    if (!button || Number(document.getElementById("turn").value) !== turn) return false;
    button.click();
    return true;
}"""


class Board(NamedTuple):
    """What a page shows at one moment."""

    turn: int
    actions: list[str]
    hand: list[str]  # empty while the cards are face down
    trick: list[str]
    totals: list[int]  # the viewer's side first
    over: bool

    @property
    def playable(self):
        return [action.removeprefix("play ") for action in self.actions if action.startswith("play ")]


def board(page):
    return Board(**page.evaluate(_READ))


def wait_for_board(page, condition, what):
    return wait_until(lambda: condition(seen := board(page)) and seen, what)


def act(page, seen, action=None):
    """Press a button of the board `seen` and wait for the effect. Does nothing if the page has moved on.

    The press is made inside the page, which is many times quicker than steering the mouse.
    """
    action = action or next((choice for choice in ("look", "bid 3") if choice in seen.actions), seen.actions[0])

    def taken(now):
        return now.turn > seen.turn or action not in now.actions

    if page.evaluate(_PRESS, [seen.turn, action]):
        wait_for_board(page, taken, f"{action!r} to be taken at turn {seen.turn}")


def play_until(pages, condition, seconds=2 * PATIENCE):
    """Play the pages' seats until the board of one of them meets `condition`, and return that page."""

    def step():
        for page in pages:
            seen = board(page)
            if condition(seen):
                return page
            if seen.actions:
                act(page, seen)
        return None

    return wait_until(step, "play to reach the position", seconds)


def play_to_the_end(pages, seconds=2 * PATIENCE):
    play_until(pages, lambda seen: seen.over, seconds)
    for page in pages:
        wait_for_board(page, lambda seen: seen.over, "everyone to see the result")
