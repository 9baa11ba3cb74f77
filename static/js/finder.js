// "Find your table", on the page of a tournament in a hall. The server says where everyone is, and this shows one of them.
import { markOwn } from "./event_page.js";

const byId = (id) => document.getElementById(id);
const rows = () => [...byId("finder").children];
const textOf = (row, part) => row.querySelector(part).textContent;
const KEY = `entry ${location.pathname}`;
const alike = new Intl.Collator("en", { sensitivity: "base" }); // it also knows that ø is an o, which has no accent to drop
let chosen = recall();

// A browser can refuse to store anything. The choice then lasts as long as the page.
function recall() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null;
  }
}

function choose(row) {
  chosen = row && { entry: row.dataset.entry, name: textOf(row, "bdi") };
  try {
    localStorage.setItem(KEY, JSON.stringify(chosen));
  } catch {}
  byId("sought").value = "";
  byId("everyone").open = false;
  show();
  byId(row ? "found-headline" : "sought").focus();
}

// Someone who came alone may since have joined a partner's entry.
function ownRow() {
  if (!chosen) return undefined;
  return byId(`find-${chosen.entry}`) ?? rows().find((row) => textOf(row, "bdi").split(" & ").includes(chosen.name));
}

const plain = (text) => text.normalize("NFKD").replace(/[\p{M}'’.]/gu, "").toUpperCase();

function holds(text, word) {
  for (let at = 0; at + word.length <= text.length; at++) {
    if (alike.compare(text.slice(at, at + word.length), word) === 0) return true;
  }
  return false;
}

function filter() {
  const words = plain(byId("sought").value).split(/\s+/).filter(Boolean);
  for (const row of rows()) {
    const names = plain(`${textOf(row, "bdi")} ${textOf(row, "small")}`);
    row.hidden = !words.every((word) => holds(names, word));
  }
  byId("nobody").hidden = !words.length || rows().some((row) => !row.hidden);
}

function show() {
  const row = ownRow();
  byId("found").hidden = !row;
  byId("finding").hidden = Boolean(row);
  markOwn(row?.dataset.entry);
  if (!row) return filter();
  for (const [id, part] of [["found-name", "bdi"], ["found-headline", "strong"], ["found-detail", "p"]]) {
    // A screen reader would read the same words out again.
    if (byId(id).textContent !== textOf(row, part)) byId(id).textContent = textOf(row, part);
  }
  byId("found-clock").replaceChildren(row.querySelector("[role=timer]")?.cloneNode(true) ?? "");
}

byId("sought").addEventListener("input", () => {
  byId("everyone").open = true;
  filter();
});
byId("finding").addEventListener("submit", (event) => {
  event.preventDefault();
  const matches = rows().filter((row) => !row.hidden);
  if (matches.length === 1) choose(matches[0]);
});
byId("everyone").addEventListener("click", ({ target }) => target.closest("button") && choose(target.closest("li")));
byId("forget").addEventListener("click", () => choose(null));
byId("tournament").addEventListener("htmx:wsAfterMessage", show);
show();
