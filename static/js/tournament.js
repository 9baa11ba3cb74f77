// A tournament's page: the viewer's own place, and the chat's draft.
import { keepAwake } from "./awake.js";
import { markOwn } from "./event_page.js";
import { isBlocked, wake } from "./sound.js";

const page = document.getElementById("tournament");
const byId = (id) => document.getElementById(id);
const language = document.documentElement.lang;
const DRAFT = `draft ${location.pathname}`;

const offerSound = () => (byId("allow-sound").hidden = !isBlocked());

function follow() {
  const you = byId("you").dataset;
  if (you.step === "invite" && !byId("inviting")) location.reload(); // they entered in another tab
  markOwn(you.entry);
  keepAwake("in" in you);
}

for (const time of page.querySelectorAll("time[data-local]")) {
  const parts = { weekday: "short", month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };
  time.textContent = new Date(time.dateTime).toLocaleString(language, { ...parts, timeZoneName: "short" });
}

// A game can start in the middle of a sentence.
byId("say-text").value ||= sessionStorage.getItem(DRAFT) ?? "";
addEventListener("pagehide", () => sessionStorage.setItem(DRAFT, byId("say-text").value));

page.addEventListener("htmx:wsAfterMessage", follow);
addEventListener("click", () => wake().then(offerSound));
wake().then(offerSound);
follow();
