"""Scripts that note what a page asks of its device. Each is a function, for `evaluate`."""

import time

from tests.stack.harness.waiting import wait_until

NOTE_SOUNDS = """() => {
    window.sounds = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { sounds.push(this.context.state); start.call(this, when); };
}"""

# Safari's rule. Chromium would count a tap on the page before.
NO_SOUND_BEFORE_A_TAP = """() => {
    let state = "suspended";
    addEventListener("click", () => (state = "running"), true);
    Object.defineProperty(AudioContext.prototype, "state", { get: () => state });
}"""

# A browser without a screen refuses the real lock. Like Safari's, this one wants a tap first.
WAKE_LOCK = """() => {
    window.locks = [];
    let isTapped = false;
    addEventListener("click", () => (isTapped = true), true);
    navigator.wakeLock.request = async () => {
        if (!isTapped) throw new DOMException("", "NotAllowedError");
        locks.push({ released: false, async release() { this.released = true; } });
        return locks.at(-1);
    };
}"""
LOCKS_HELD = "locks.filter((lock) => !lock.released).length"
BECOME_VISIBLE = """document.dispatchEvent(new Event("visibilitychange"))"""


def stop_the_clock(page):
    page.clock.install(time=time.time() - 1000)
    page.clock.pause_at(time.time())


def until(page, expression):
    wait_until(lambda: page.evaluate(expression), expression)
