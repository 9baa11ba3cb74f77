// What someone says, by their seat. A phone has no fixed place that is always free, so each bubble looks for one.
import { $, all, board, on, paragraph } from "./page.js";

const BUBBLE_MS = 5000;
const STEP_PX = 5;
const REACH_PX = 150;
const RAISED_PX = 26; // a chosen card rises so far from the hand
const SHAPES = { wide: 0, narrow: 10, least: 70 }; // what each costs, in pixels away from the seat
const NEVER_COVERED = ".panel:not(.paper), .panel .button, .drawer, .one-tap, .offer .button, .hint .button";
const BETTER_SEEN = [[".felt > .bubble[data-shape], .said", 12], [".tally, .prompt span, .countdown, .result h2", 3], [".seat, .standing, .board-bar", 1]];
const felt = $(".felt");

const boxOf = (element) => element.getBoundingClientRect();
const boxesOf = (selector) => all(selector).map(boxOf).filter((box) => box.width);
const grown = ({ left, right, top, bottom }, by) => ({ left: left - by, right: right + by, top: top - by, bottom: bottom + by });
const across = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left);
const down = (a, b) => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
const overlap = (a, b) => Math.max(0, across(a, b)) * Math.max(0, down(a, b));
const gap = (a, b) => Math.hypot(Math.min(0, across(a, b)), Math.min(0, down(a, b)));
const offCentre = (a, b) => Math.hypot(a.left + a.right - b.left - b.right, a.top + a.bottom - b.top - b.bottom) / 2;

// Where every seat's card will lie, so that a bubble need not dodge each one as it comes.
function trickBoxes() {
  const trick = Object.assign(document.createElement("div"), { className: "trick stand-in" });
  for (const seat of all(".seat")) {
    const card = trick.appendChild(Object.assign(document.createElement("div"), { className: "played" }));
    card.dataset.spot = seat.dataset.spot;
    card.style.aspectRatio = "1 / 1.4";
  }
  felt.append(trick);
  const boxes = [...trick.children].map(boxOf);
  trick.remove();
  return boxes;
}

function forbiddenBoxes() {
  const hand = boxesOf("#hand .card").map((box) => ({ ...grown(box, 0), top: box.top - RAISED_PX }));
  const trick = $(".panel.low") && !$("#trick .played") ? [] : trickBoxes();
  return [...hand, ...trick, ...boxesOf(NEVER_COVERED)].map((box) => grown(box, 2));
}

function* placesNear(seat, width, height) {
  const style = getComputedStyle(board); // its padding holds the notch
  const [screen, edge] = [boxOf(board), (side) => parseFloat(style[`padding${side}`]) + 2];
  const lowest = Math.min(seat.bottom + REACH_PX, screen.bottom - edge("Bottom") - height);
  const rightmost = Math.min(seat.right + REACH_PX, screen.right - edge("Right") - width);
  for (let top = Math.max(seat.top - REACH_PX - height, screen.top + edge("Top")); top <= lowest; top += STEP_PX) {
    for (let left = Math.max(seat.left - REACH_PX - width, screen.left + edge("Left")); left <= rightmost; left += STEP_PX) {
      yield { left, top, right: left + width, bottom: top + height };
    }
  }
}

function place(bubble, forbidden) {
  const seat = boxOf($(`#seat-${bubble.dataset.seat}`));
  const others = BETTER_SEEN.flatMap(([selector, weight]) => boxesOf(selector).map((box) => [box, weight]));
  let best = { cost: Infinity };
  for (const [shape, price] of Object.entries(SHAPES)) {
    bubble.dataset.shape = shape;
    for (const box of placesNear(seat, bubble.offsetWidth, bubble.offsetHeight)) {
      let cost = price + 2 * gap(box, seat) + offCentre(box, seat) / 3;
      if (cost >= best.cost || forbidden.some((other) => overlap(box, other))) continue;
      for (const [other, weight] of others) cost += (weight * overlap(box, other)) / 40;
      if (cost < best.cost) best = { cost, box, shape };
    }
  }
  bubble.style.visibility = best.box ? "" : "hidden"; // with no room at all, the line is still in the chat
  if (!best.box) return;
  bubble.dataset.shape = best.shape;
  bubble.style.left = `${best.box.left - boxOf(felt).left - felt.clientLeft}px`;
  bubble.style.top = `${best.box.top - boxOf(felt).top - felt.clientTop}px`;
}

function arrange() {
  // A line leaves the log when its speaker is muted, or the chat is turned off.
  all(".felt > .bubble").forEach((bubble) => document.getElementById(bubble.dataset.line) || bubble.remove());
  const bubbles = all(".felt > .bubble");
  if (!bubbles.length) return;
  const forbidden = forbiddenBoxes();
  bubbles.forEach((bubble) => delete bubble.dataset.shape); // each gives way only to those placed before it
  bubbles.forEach((bubble) => place(bubble, forbidden));
}

// `picture` stands for the words, if they are a reaction's.
export function showBubble(line, picture) {
  const { seat } = line.dataset;
  if (!seat) return;
  $(`.felt > .bubble[data-seat="${seat}"]`)?.remove();
  const bubble = paragraph("", picture ? "bubble reaction" : "bubble");
  bubble.setAttribute("aria-hidden", "true");
  Object.assign(bubble.dataset, { seat, line: line.id, name: line.querySelector("b bdi").textContent });
  bubble.append((picture ?? line.querySelector(".words")).cloneNode(true));
  felt.append(bubble);
  setTimeout(() => bubble.remove(), BUBBLE_MS);
  arrange();
}

for (const change of ["after", "released"]) on(change, arrange);
for (const end of ["transitionend", "animationend"]) felt.addEventListener(end, ({ target }) => target.matches(".seat, .panel, .bubble") && arrange());
new ResizeObserver(arrange).observe(felt);
