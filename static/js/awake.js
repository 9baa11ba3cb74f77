// Keeps the screen from sleeping, where the browser can: a sleeping phone hears nothing from the site.
const IDLE_MS = 5 * 60 * 1000; // a game with no clock can be left on the kitchen table
const reasons = new Set(); // the ranked queue can be followed from a page that has a reason of its own
let isIdle = false;
let idleTimer;
let lock;
let steps = Promise.resolve(); // one at a time, or two requests could each get a lock

async function step() {
  const isHeld = lock?.released === false;
  const isNeeded = reasons.size > 0 && !isIdle;
  if (isHeld && !isNeeded) await lock.release();
  else if (!isHeld && isNeeded && !document.hidden) lock = await navigator.wakeLock?.request("screen");
}

function update(idle) {
  isIdle = idle;
  clearTimeout(idleTimer);
  if (!idle) idleTimer = setTimeout(update, IDLE_MS, true);
  steps = steps.then(step).catch(() => {}); // refused, as on a low battery
}

export function keepAwake(wanted, reason = "page") {
  if (wanted) reasons.add(reason);
  else reasons.delete(reason);
  update(false);
}

// A hidden page loses its lock, and Safari grants the first only after a tap.
for (const type of ["visibilitychange", "click"]) document.addEventListener(type, () => update(false));
