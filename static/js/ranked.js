// Carries the queue's news to the tab's title, brings a ready check into view, and goes to the table.
import { keepAwake } from "./awake.js";
import { remember } from "./queue_call.js";
import { chime, isBlocked, wake } from "./sound.js";

const page = document.querySelector(".ranked");
const title = document.title;
let asked = false;
let waiting = document.getElementById("waiting") !== null;
let going = false;

// A partner can start the game for both, so a pair is as good as queueing.
function offerSound() {
  document.getElementById("allow-sound").hidden = !(isBlocked() && page.querySelector("[data-queueing], [data-paired]"));
}

function follow() {
  const status = document.getElementById("status");
  document.title = status.dataset.title ?? title;
  keepAwake("queueing" in status.dataset);
  remember("queueing" in status.dataset);

  const accept = document.getElementById("accept");
  if (accept && !asked) {
    chime();
    status.scrollIntoView({ block: "center" });
    // Someone who is typing must not accept with the space bar.
    if (!document.activeElement.matches("input")) accept.focus({ preventScroll: true });
  }
  asked = accept !== null;

  const heading = document.getElementById("waiting");
  if (heading && !waiting && document.activeElement === document.body) heading.focus(); // its button has gone
  waiting = heading !== null;

  if (status.dataset.go && !going) {
    going = true;
    location.assign(status.dataset.go);
  }
}

page.addEventListener("htmx:wsAfterMessage", () => {
  follow();
  offerSound();
});
document.addEventListener("htmx:responseError", () => location.reload());
addEventListener("click", () => wake().then(offerSound));
wake().then(offerSound);
follow();
