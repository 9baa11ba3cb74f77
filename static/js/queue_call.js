// Keeps a place in the ranked queue from any other page, and shows the ready check there. Only a browser that is
// queueing loads this, so nobody else's pages or tables pay for it.
import { keepAwake } from "./awake.js";
import { chime } from "./sound.js";

const RECONNECT = 4000; // games/live/consumer.py
const $ = (id) => document.getElementById(id);
let isOpening = false;
let isLost = false;
let asked = false;
let answeredHere = false;
let title = null; // the page's own, while a ready check has taken its place

// live.js looks for this in every tab.
export function remember(isQueueing) {
  if (isQueueing) localStorage.setItem("queueing", "true");
  else localStorage.removeItem("queueing");
}

export async function open() {
  if (isOpening || $("queue-socket") || document.querySelector(".ranked")) return;
  isOpening = true;
  try {
    const answer = await fetch("/ranked/call");
    if (!answer.ok) return;
    const html = await answer.text();
    if (!html) return remember(false);
    remove($("queue-call"));
    document.body.insertAdjacentHTML("afterbegin", html);
    listen($("queue-call"));
  } finally {
    isOpening = false;
  }
}

function listen(call) {
  call.addEventListener("htmx:wsAfterMessage", follow);
  call.addEventListener("htmx:wsClose", ({ detail }) => {
    isLost = true;
    $("ready-check").close(); // it could not be answered, and would lock the page
    if (detail.event.closedWith === RECONNECT) remove(call); // logged out
  });
  call.addEventListener("click", ({ target }) => {
    if (target.id === "accept") answeredHere = true;
    if (target.id === "dismiss-call") remove(call);
  });
  $("ready-check").addEventListener("close", () => call.isConnected && showCheck()); // a stray tap or Escape is no answer
  htmx.process(call);
  follow();
}

// Through htmx, which then closes any socket in it.
const remove = (element) => element && htmx.swap(element, "", { swapStyle: "delete" });

function showCheck() {
  const dialog = $("ready-check");
  const { dataset } = $("status");
  if (!("queueing" in dataset || dataset.go)) return dialog.close();
  if (dialog.open || isLost || !($("accept") || dataset.go)) return; // once accepted, it may be put away
  dialog.showModal();
  dialog.focus(); // not Accept: a key that was meant for a card must not answer
}

function follow() {
  isLost = false;
  const status = $("status").dataset;
  const strip = $("queue-strip").dataset;
  const isQueueing = "queueing" in strip;
  remember(isQueueing);
  keepAwake(isQueueing, "queue");
  showCheck();

  if ($("accept") && !asked) chime();
  asked = $("accept") !== null;
  if (status.title) title ??= document.title;
  if (title !== null) document.title = status.title ?? title;
  if (!status.title) title = null;

  if (status.go) {
    if (answeredHere || !document.hidden) location.assign(status.go);
  } else if (!isQueueing) {
    remove($("dropped" in strip ? "queue-socket" : "queue-call"));
  }
}
