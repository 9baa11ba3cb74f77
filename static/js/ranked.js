// Carries the queue's news to the tab's title, brings a ready check into view, and goes to the table.
import { chime } from "./sound.js";

const title = document.title;
let asked = false;
let going = false;

function follow() {
  const status = document.getElementById("status");
  document.title = status.dataset.title ?? title;

  const accept = document.getElementById("accept");
  if (accept && !asked) {
    chime();
    status.scrollIntoView({ block: "center" });
    // Someone who is typing must not accept with the space bar.
    if (!document.activeElement.matches("input")) accept.focus({ preventScroll: true });
  }
  asked = accept !== null;

  if (status.dataset.go && !going) {
    going = true;
    location.assign(status.dataset.go);
  }
}

document.addEventListener("htmx:wsAfterMessage", follow);
follow();
