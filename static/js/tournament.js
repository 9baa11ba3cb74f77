// A tournament's page: its countdowns, the viewer's own lines, and the chat's draft.
import { keepAwake } from "./awake.js";
import { isBlocked, wake } from "./sound.js";

const page = document.getElementById("tournament");
const byId = (id) => document.getElementById(id);
const language = document.documentElement.lang;
const ahead = Date.parse(page.dataset.now) - Date.now(); // a device's clock can be wrong
const DRAFT = `draft ${location.pathname}`;
const DAY = 86400;

function inWords(seconds) {
  const unit = (name, count) => count.toLocaleString(language, { style: "unit", unit: name, unitDisplay: "long" });
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (seconds >= DAY) return `${unit("day", Math.floor(seconds / DAY))} ${unit("hour", hours % 24)}`;
  const two = (count) => String(count).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

function count() {
  for (const timer of page.querySelectorAll("[data-until]")) {
    const { until, left, then } = timer.dataset;
    const seconds = until ? Math.ceil((Date.parse(until) - Date.now() - ahead) / 1000) : Number(left);
    timer.textContent = seconds > 0 ? inWords(seconds) : then;
  }
}

const offerSound = () => (byId("allow-sound").hidden = !isBlocked());

// The bracket and the standings are the same for everyone, so the page marks its own lines.
function follow() {
  const you = byId("you").dataset;
  if (you.step === "invite" && !byId("inviting")) location.reload(); // they entered in another tab
  for (const line of page.querySelectorAll("[data-entries]")) {
    line.classList.toggle("own", Boolean(you.entry) && line.dataset.entries.split(" ").includes(you.entry));
  }
  keepAwake("in" in you);
  count();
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
setInterval(count, 1000);
follow();
