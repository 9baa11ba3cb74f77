// A score sheet's page: keeps the keeper's pad and the event's part in step with the parts that the socket brings.
import { keepAwake } from "./awake.js";
import { isInUse, pad } from "./sheet_pad.js";

const marker = document.getElementById("marker");
const catchUp = document.getElementById("catch-up");
const askAgain = (part) => part?.dispatchEvent(new Event("stale"));
const news = () => `${marker.dataset.version} ${marker.dataset.pushes}`;
let heard = news();

// A keeper gets these parts both by the socket and in answer to a form, in either order.
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const part = detail.fragment.firstElementChild ?? detail.fragment;
  if (Number(part.dataset?.version) < Number(detail.target.dataset.version)) detail.shouldSwap = false;
});

// A pad that is in use stays as it is, and says that the sheet has moved on.
function checkPad() {
  if (!pad || pad.matches(".htmx-request")) return;
  const drawn = pad.querySelector("[data-step]");
  if (!drawn) return location.reload(); // they stopped being a keeper while the socket was down
  const isStale = drawn.dataset.step !== marker.dataset.step;
  if (isStale && !isInUse()) askAgain(catchUp);
  const note = pad.querySelector("[data-stale]");
  if (note) note.hidden = !(isStale && isInUse()) || !pad.querySelector("[data-unsent]").hidden;
}

function heed() {
  if (news() !== heard) askAgain(document.getElementById("event-part"));
  heard = news();
  keepAwake(!marker.hasAttribute("data-over"));
  checkPad();
}

new MutationObserver(heed).observe(marker, { attributeFilter: ["data-version", "data-pushes"] });
document.addEventListener("htmx:wsOpen", ({ target }) => {
  if (target.id === "scorekeeper") askAgain(document.getElementById("event-part")); // a push may have been missed
});
pad?.addEventListener("htmx:afterSettle", checkPad);
pad?.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig.elt !== catchUp || !isInUse()) return;
  detail.shouldSwap = false; // the keeper began while it was on its way
  checkPad();
});
heed();

const printer = document.getElementById("print");
printer.hidden = false;
printer.addEventListener("click", () => print());
