// The chat: opening it, sending to it, and telling of each new line.
import { tick } from "../sound.js";
import { showBubble } from "./bubbles.js";
import { $, all, announce, preferences, on } from "./page.js";

const drawer = $("#chat");
const lineNumber = (line) => Number(line.id.replace("said-", ""));
let latest = Math.max(0, ...all("#chat-log [id]").map(lineNumber));
let unread = 0;
let typed = null; // it stays in the box until the server has taken it

const showNewest = () => ($("#chat-log").scrollTop = $("#chat-log").scrollHeight);

function showUnread(count) {
  unread = count;
  Object.assign($("#unread"), { textContent: count, hidden: !count });
  showNewest();
}

function pictureOf(line) {
  const { textContent } = line.querySelector(".words");
  return all("#phrases .reaction").find(({ title }) => title === textContent)?.querySelector("svg");
}

function hear(line) {
  latest = lineNumber(line);
  const isOwn = line.classList.contains("own");
  // Unmuting in People, or turning chat on in Settings, brings back lines that are not news.
  if (!$("#people[open], #settings[open]")) showBubble(line, pictureOf(line));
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
  new ResizeObserver(showNewest).observe(drawer);
  drawer.addEventListener("keydown", ({ key }) => key === "Escape" && drawer.close());
  drawer.addEventListener("close", () => ($("#chat-button").ariaExpanded = "false"));

  for (const talk of [drawer, $("#one-tap")]) {
    talk.addEventListener("htmx:wsConfigSend", ({ detail }) => {
      const { say, phrase } = detail.parameters;
      typed = say ?? null;
      detail.messageBody = JSON.stringify({ say, phrase });
    });
  }
}
