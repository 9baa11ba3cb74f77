// What the table's scripts share.
export const $ = (selector) => document.querySelector(selector);
export const all = (selector) => [...document.querySelectorAll(selector)];
export const board = $("#board");
export const words = $("#words").dataset;
export const preferences = document.documentElement.dataset;

export const isYourTurn = () => $("#prompt").classList.contains("yours");
export const isStill = () => document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;

// "before" and "after" come round each update, as it is shown. "news" follows with a list of {sort, text}.
export const on = (name, listener) => board.addEventListener(`table:${name}`, ({ detail }) => listener(detail));
export const emit = (name, detail) => board.dispatchEvent(new CustomEvent(`table:${name}`, { detail }));

export function paragraph(text, className = "") {
  return Object.assign(document.createElement("p"), { textContent: text, className });
}

// Everything that a screen reader is told about the game goes through this one live region.
export function announce(text) {
  const region = $("#announcer");
  region.append(paragraph(text));
  while (region.children.length > 30) region.firstChild.remove();
}

// For the eyes only: whoever calls this announces the text too.
export function callOut(text, className = "") {
  const callout = paragraph(text, `callout ${className}`);
  if (className) all(`.callout.${className}`).forEach((older) => older.remove());
  $("#callouts").append(callout);
  setTimeout(() => callout.remove(), 2500 + 35 * text.length);
}

export function explain(text) {
  callOut(text, "answer");
  announce(text);
}
