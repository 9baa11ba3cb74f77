// Choosing a card or a bid. The page answers at once, and takes it back if the server does not agree.
import { $, all, board, callOut, emit, explain, preferences, on, words } from "./page.js";

const PATIENCE_MS = 5000;
const LONE_CARD_MS = 700;
const ECHO_MS = 900;
const DOUBLE_TAP_MS = 400;
const FINGER_PX = 56;
const FLICK_PX = 45;

let raised = ""; // the id of a card that has had the first of two taps
let sent = null; // the move that awaits its answer
let pointer = {};
let looked = null; // the tap that turned the cards up
let loneCardTimer;
let undoneAt = -Infinity; // when Undo was last tapped
let undoneTurn = ""; // the turn that an undo led to
let isOnline = null; // not known until the socket first opens

function isCrowded() {
  const cards = all("#hand .held");
  return cards[0].offsetWidth < FINGER_PX || cards[0].offsetTop !== cards.at(-1).offsetTop;
}

function needsTwoTaps(event) {
  if (!event.isTrusted || event.detail === 0) return false; // a key, or a screen reader
  if (preferences.twoTaps !== "crowded") return preferences.twoTaps === "always";
  return pointer.type === "touch" && isCrowded() && all("#hand [name=action]").length > 1;
}

// The bids appear under the finger that has just pressed "Show my cards", and may press it again.
function repeatsTheLook({ detail, timeStamp, x, y }) {
  const isTap = detail > 0 && pointer.type === "touch"; // Safari's clicks have no pointer type of their own
  return isTap && timeStamp - looked?.timeStamp < ECHO_MS && Math.hypot(x - looked.x, y - looked.y) < 20;
}

// A morph strips whatever the server did not send, so this follows every update.
function mark() {
  const suggested = $("#coach")?.dataset.suggests;
  for (const button of all("#moves button")) {
    button.classList.toggle("raised", button.id === raised && button.name === "action");
    button.classList.toggle("sent", button.id === sent?.id);
    button.classList.toggle("suggested", Boolean(suggested) && button.value === suggested);
  }
}

function settle(isRefused) {
  if (!sent) return;
  clearTimeout(sent.timer);
  const { id } = sent;
  sent = null;
  mark();
  emit(isRefused ? "refused" : "accepted", id);
}

function giveUp(why) {
  if (sent) explain(why);
  settle(true);
}

board.addEventListener("pointerdown", ({ pointerType, clientY, target }) => {
  pointer = { type: pointerType, y: clientY, card: target.closest(".held[name]") };
});

// A flick towards the table is too deliberate to be a slip.
board.addEventListener("pointerup", ({ clientY }) => {
  if (pointer.type === "touch" && pointer.y - clientY > FLICK_PX) pointer.card?.click();
});

$("#moves").addEventListener("click", (event) => {
  const card = event.target.closest("button.held");
  const choice = event.target.closest("[name=action]");
  const wasRaised = raised;
  raised = "";
  if (choice?.id === "look") looked = event;
  else if (choice && repeatsTheLook(event)) return event.preventDefault();
  if (sent || (event.detail > 1 && card?.id !== wasRaised && !(card && choice && needsTwoTaps(event)))) {
    // By its second click, a double click may be over another card, on a turn that is the player's again.
    if (choice) event.preventDefault();
  } else if (card && !choice) {
    explain($("#hand").dataset.whyNot);
    emit("unplayable", card);
  } else if (card && card.id !== wasRaised && needsTwoTaps(event)) {
    event.preventDefault();
    raised = card.id;
    callOut(words.tapAgain, "answer");
  }
  mark();
});

$("#moves").addEventListener("htmx:wsConfigSend", (event) => {
  const { parameters, triggeringEvent } = event.detail;
  if (isOnline === false || !navigator.onLine) {
    event.preventDefault();
    return explain(words.offline);
  }
  const { turn, action } = parameters;
  const { id } = triggeringEvent.submitter;
  event.detail.messageBody = JSON.stringify({ turn, action });
  all(".callout.answer").forEach((callout) => callout.remove());
  sent = { id, turn, action, notice: $("#notice p")?.id, timer: setTimeout(giveUp, PATIENCE_MS, words.noAnswer) };
  emit("sent", { id, action });
  mark();
});

// The answer to an undo can come between the two halves of a double tap, and the second would then take back another.
$("#moves").addEventListener("htmx:beforeRequest", (event) => {
  const { id, dataset } = event.target;
  if (id !== "undo") return;
  const isEcho = event.detail.requestConfig.triggeringEvent.isTrusted && event.timeStamp - undoneAt < DOUBLE_TAP_MS;
  if (isEcho || sent || dataset.whyNot) event.preventDefault();
  if (isEcho) return;
  undoneAt = event.timeStamp;
  if (dataset.whyNot) explain(dataset.whyNot);
  else clearTimeout(loneCardTimer);
});

for (const [failure, why] of [["htmx:sendError", words.offline], ["htmx:timeout", words.noAnswer]]) {
  $("#moves").addEventListener(failure, ({ target }) => target.matches("#undo, #the-rest") && explain(why));
}

on("news", (lines) => {
  const undone = lines.find(({ sort }) => sort === "undo");
  if (!undone) return;
  all(".callout").forEach((callout) => callout.remove()); // what they told of is no longer so
  callOut(undone.text, "answer");
  undoneTurn = $("#turn").value;
  playLoneCard();
});

function playLoneCard() {
  clearTimeout(loneCardTimer);
  if ($("#turn").value === undoneTurn) return; // or it would be played as fast as it was taken back
  const choices = all("#hand [value^=play]");
  if (!("playLoneCard" in preferences) || sent || new Set(choices.map((card) => card.value)).size !== 1) return;
  // About as long as a person takes, or the speed would tell the others that there was no choice.
  const pause = Number($("#trick").dataset.hold ?? 0) + LONE_CARD_MS * (1 + Math.random());
  loneCardTimer = setTimeout(() => choices[0].click(), pause);
}

on("after", () => {
  const isOffered = sent && document.getElementById(sent.id)?.value === sent.action;
  if (sent && $("#notice p")?.id !== sent.notice) settle(true);
  else if (sent && (!isOffered || (sent.action !== "look" && $("#turn").value !== sent.turn))) settle(false);
  if (!document.getElementById(raised)?.name) raised = "";
  mark();
  playLoneCard();
});
$("#preferences").addEventListener("htmx:afterRequest", playLoneCard);
board.addEventListener("htmx:wsOpen", () => (isOnline = true));
board.addEventListener("htmx:wsClose", () => {
  isOnline = false;
  giveUp(words.offline);
});
mark();
