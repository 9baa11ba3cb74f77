// The chat drawer, and the bubble that shows a line beside its speaker while the drawer is shut.
import { tick } from "../sound.js";
import { $, all, announce, preferences, on, paragraph } from "./page.js";

const BUBBLE_MS = 5000;
const drawer = $("#chat");
const lineNumber = (line) => Number(line.id.replace("said-", ""));
let latest = Math.max(0, ...all("#chat-log [id]").map(lineNumber));
let unread = 0;
let typed = null; // it stays in the box until the server has taken it

function showUnread(count) {
  unread = count;
  Object.assign($("#unread"), { textContent: count, hidden: !count });
  $("#chat-log").scrollTop = $("#chat-log").scrollHeight;
}

function bubble(line) {
  const spot = $(`#seat-${line.dataset.seat}`)?.dataset.spot;
  if (!spot) return;
  $(`.bubble[data-spot=${spot}]`)?.remove();
  const shown = Object.assign(paragraph(line.querySelector(".words").textContent, "bubble"), { ariaHidden: "true" });
  shown.dataset.spot = spot;
  $(".felt").append(shown);
  setTimeout(() => shown.remove(), BUBBLE_MS);
}

function hear(line) {
  latest = lineNumber(line);
  const isOwn = line.classList.contains("own");
  bubble(line);
  announce(line.textContent);
  showUnread(drawer.open || isOwn ? 0 : unread + 1);
  if (!isOwn && preferences.sound === "all") tick();
  if (isOwn && $("#say input")?.value === typed) $("#say").reset();
}

if (drawer) {
  on("after", () => all("#chat-log [id]").filter((line) => lineNumber(line) > latest).forEach(hear));

  $("#chat-button").addEventListener("click", () => {
    if (drawer.open) return drawer.close();
    drawer.show();
    $("#chat-button").ariaExpanded = "true";
    // On a phone the keyboard would cover the cards.
    ((matchMedia("(hover: hover)").matches && $("#say input")) || $("#phrases button")).focus();
    showUnread(0);
  });
  drawer.addEventListener("keydown", ({ key }) => key === "Escape" && drawer.close());
  drawer.addEventListener("close", () => ($("#chat-button").ariaExpanded = "false"));

  drawer.addEventListener("htmx:wsConfigSend", ({ detail }) => {
    const { say, phrase } = detail.parameters;
    typed = say ?? null;
    detail.messageBody = JSON.stringify({ say, phrase });
    if (phrase) drawer.close();
  });
}
