// Cards in flight. Where each one rests is the style sheets' business.
import { $, all, isStill, on } from "./page.js";

const GLIDE = { duration: 240, easing: "ease-out" };
let places = new Map();
let standIn = null; // the card just tapped, lying in the trick until the server's own arrives

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width };
}

function flyFrom(from, element, timing = GLIDE, start = {}) {
  const to = centre(element);
  if (isStill() || !to.width) return;
  const transform = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${(from.width ?? to.width) / to.width})`;
  element.animate({ transform: [transform, "none"], ...start }, { fill: "backwards", ...timing });
}

function deal() {
  if (isStill()) return;
  const middle = { ...centre($(".felt")), width: 30 };
  const cards = all("#hand .card");
  for (const pile of [cards, ...all(".fan").map((fan) => [...fan.children])]) {
    const turn = (index) => ({ duration: 320, easing: "ease-out", delay: (index * 650) / pile.length });
    pile.forEach((card, index) => {
      if (pile === cards) flyFrom(middle, card, turn(index), { opacity: [0, 1] });
      else card.animate({ opacity: [0, 1], translate: ["0 60px", "0 0"] }, { fill: "backwards", ...turn(index) });
    });
  }
}

on("sent", ({ id, action }) => {
  if (!action.startsWith("play")) return;
  const card = document.getElementById(id).querySelector(".card");
  standIn = Object.assign(document.createElement("div"), { className: "trick stand-in", ariaHidden: "true" });
  const played = Object.assign(document.createElement("div"), { className: "played" });
  played.dataset.spot = "s";
  played.append(card.cloneNode(true));
  standIn.append(played);
  $(".felt").append(standIn);
  flyFrom(centre(card), played.firstChild);
});

function dropStandIn() {
  standIn?.remove();
  standIn = null;
}

on("accepted", () => {
  const real = $("#trick [data-spot=s] .card");
  if (standIn && real) {
    real.parentElement.getAnimations().forEach((arrival) => arrival.finish());
    flyFrom(centre(standIn.querySelector(".card")), real, { ...GLIDE, duration: 120 });
  }
  dropStandIn();
});

on("refused", (id) => {
  const card = document.getElementById(id)?.querySelector(".card");
  if (standIn && card) flyFrom(centre(standIn.querySelector(".card")), card);
  dropStandIn();
});

on("unplayable", (card) => {
  if (!isStill()) card.animate({ translate: ["0", "-5px", "5px", "-3px", "0"] }, 260);
});

// The hand closes up over the gap that a card leaves, and turns over when it is looked at.
on("before", () => (places = new Map(all("#hand .held").map((card) => [card.id, centre(card)]))));
on("after", () => {
  if (isStill()) return;
  all("#hand button").forEach((card, index) => {
    const was = places.get(card.id);
    const now = centre(card);
    if (places.has("")) card.animate({ scale: ["0 1", "1 1"] }, { ...GLIDE, delay: index * 15, fill: "backwards" });
    else if (was && (was.x !== now.x || was.y !== now.y)) flyFrom({ x: was.x, y: was.y }, card);
  });
});

function bringBack() {
  const middle = centre($(".felt"));
  for (const card of all("#hand button")) if (!places.has(card.id)) flyFrom({ x: middle.x, y: middle.y }, card);
}

on("news", (lines) => lines.some(({ sort }) => sort === "deal") && deal());
on("news", (lines) => lines.some(({ sort }) => sort === "undo") && bringBack());
if (!$("#trick .played") && !$(".tally")) deal();
