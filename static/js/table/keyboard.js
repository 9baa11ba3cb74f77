// Playing without a pointer: moving about, keys that read things out, and keeping the focus through updates.
import { $, all, announce, callOut, preferences, on, words } from "./page.js";

const SECOND_DIGIT_MS = 1000;
const ACTS = "button:not([aria-disabled]), a[href], select";
const cards = () => all("#hand button");
const choices = () => all(`#panel :is(${ACTS})`).filter((choice) => choice.offsetParent);

// An element's words, as a screen reader would find them.
function spoken(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.textContent;
  if (node.getAttribute("aria-hidden")) return "";
  return node.getAttribute("aria-label") ?? [...node.childNodes].map(spoken).join(" ");
}
const read = (selector, between) => all(selector).map((part) => spoken(part).replace(/\s+/g, " ").trim()).join(between);

const READINGS = {
  h: () => read("#hand button", ", ") || ($("#hand .held") ? words.faceDown : words.noCards),
  t: () => read("#trick:not([data-taken-by]) .played, .drafting figure", ", ") || words.noTrick,
  l: () => read("#last-trick > *", ", "),
  b: () => read(".plate", ". "),
  s: () => read(".standing", ". "),
  c: () => {
    const clock = $("#countdown").hidden ? words.noClock : `${words.secondsLeft}: ${$("#countdown").textContent}.`;
    return `${clock} ${$("#prompt").textContent}.`;
  },
};

function step(way) {
  const row = document.activeElement.closest("#panel") || !cards().length ? choices() : cards();
  const at = row.indexOf(document.activeElement);
  // On your turn the arrows pass over what cannot be played. Tab still reaches every card.
  const playable = row.filter((card) => card.name === "action");
  const stops = !playable.length || row[0].closest("#panel") ? row : playable;
  const ahead = stops.filter((stop) => (row.indexOf(stop) - at) * way > 0);
  (ahead.length ? ahead : stops).at(way > 0 ? 0 : -1)?.focus();
}

const MOVES = {
  ArrowLeft: () => step(-1),
  ArrowRight: () => step(1),
  ArrowUp: () => choices()[0]?.focus(),
  ArrowDown: () => ($("#hand [name=action]") ?? cards()[0])?.focus(),
};

let lastDigit = { digit: "", at: -Infinity };

// Two digits in quick succession are one number. An estimate's number leads on to its possibles.
function chooseNumber(digit) {
  const joined = performance.now() - lastDigit.at < SECOND_DIGIT_MS && lastDigit.digit + digit;
  const number = joined && $(`#bid-${joined}, #sure-${joined}`) ? joined : digit;
  lastDigit = { digit, at: performance.now() };
  $(`#sure-${number}`)?.click();
  ($(`#say-${number}-0`) ?? $(`#bid-${number}`) ?? (number === "0" ? $("#bid-nil") : null))?.focus();
}

function shortcut({ key, code, altKey, shiftKey }) {
  if (altKey) return shiftKey && forLetter(code.replace("Key", "").toLowerCase());
  if (Object.hasOwn(MOVES, key)) return MOVES[key];
  if (!("letterKeys" in preferences)) return null;
  if (key === "?") return () => $("#keys").showModal();
  if (/^\d$/.test(key)) return () => chooseNumber(key);
  return forLetter(key.toLowerCase());
}

function forLetter(letter) {
  if (letter === "u" && $("#undo")) return ({ repeat }) => repeat || $("#undo").click();
  if (!Object.hasOwn(READINGS, letter)) return null;
  return () => {
    const text = READINGS[letter]();
    announce(text);
    callOut(text, "answer");
  };
}

// The numbers of an estimate are radio buttons, which keep only their arrow keys.
const isTyping = ({ target, key }) => (target.name === "sure" ? key.startsWith("Arrow") : target.closest("dialog, input, select"));

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || isTyping(event)) return;
  // The focus moves to the next card when one is played, and a key that is held down must not play that too.
  if (event.repeat && event.target.name === "action" && event.key === "Enter") event.preventDefault();
  const act = shortcut(event);
  if (!act) return;
  event.preventDefault();
  act(event);
});

// The focus moves only when what had it has gone.
let held = null;

on("before", () => {
  const { activeElement } = document;
  held = activeElement.closest("#moves") && { id: activeElement.id, place: cards().indexOf(activeElement) };
});

function restoreFocus() {
  const isParked = document.activeElement.id === "prompt";
  if (!isParked && (!held || document.activeElement !== document.body)) return;
  const same = !isParked && document.getElementById(held.id);
  const neighbour = cards()[Math.min(Math.max(held?.place ?? 0, 0), cards().length - 1)];
  // The prompt is somewhere to wait, from which no key makes a move by accident.
  (same || choices().find((choice) => choice.id !== "next-hand") || neighbour || $("#prompt")).focus({ preventScroll: true });
}

on("after", restoreFocus);

// The Hint button gives way to its answer, and a row of People can lose the button that was pressed.
document.addEventListener("htmx:afterSettle", () => {
  if (document.activeElement !== document.body) return;
  const advised = $(".advice")?.dataset.action;
  ($("#people[open] .close") ?? all("#moves [name=action]").find(({ value }) => value === advised))?.focus();
});
on("released", () => document.activeElement.id === "prompt" && restoreFocus());
