// A hall's wall, which nobody touches. Each panel has the largest type that fits, or else turns its own pages.
import { keepAwake } from "./awake.js";
import "./event_page.js";

const PAGE_MS = 8000;
const CONTROLS_MS = 6000;
const SIZES = [2, 1.75, 1.5, 1.3, 1.15, 1]; // in rem, which follows the size of the screen
const ROOMY = 1.3; // no name is cut short for type that is larger than this
const byId = (id) => document.getElementById(id);
const wall = byId("wall");
const panels = [...wall.querySelectorAll(".panel")].map((panel) => ({
  frame: panel.querySelector(".window"),
  sheet: panel.querySelector(".window > div"),
  label: panel.querySelector(".page-number"),
  page: 0,
}));

// The largest pieces that fit a page, as [top, bottom]. A heading goes with whatever follows it.
function pieces(element, height) {
  const box = element.getBoundingClientRect();
  if (!box.height) return [];
  if (box.height <= height || element.matches("li, tr, p")) return [[box.top, box.bottom]];
  const inner = [...element.children].filter((it) => !it.matches("h2, h3, thead")).flatMap((it) => pieces(it, height));
  if (inner.length) {
    const first = Math.min(...inner.map(([top]) => top));
    for (const piece of inner) if (piece[0] === first) piece[0] = box.top;
  }
  return inner;
}

// How far down the sheet each page begins.
function pageStarts(sheet, height) {
  const origin = sheet.getBoundingClientRect().top;
  const starts = [0];
  for (const [top, bottom] of pieces(sheet, height).sort(([one], [other]) => one - other)) {
    if (bottom - origin > starts.at(-1) + height + 1 && top - origin > starts.at(-1)) starts.push(top - origin);
  }
  return starts;
}

const isCut = (name) => name.scrollHeight > 1.25 * name.clientHeight; // it has lost a line

function layOut(panel) {
  const { frame, sheet, label } = panel;
  for (const size of "grows" in frame.dataset ? SIZES : []) {
    sheet.style.fontSize = `${size}rem`;
    const cutsAName = size > ROOMY && [...sheet.querySelectorAll("bdi")].some(isCut);
    if (sheet.offsetHeight <= frame.clientHeight && !cutsAName) break;
  }
  const height = frame.getBoundingClientRect().height;
  const starts = pageStarts(sheet, height);
  if (panel.page >= starts.length) panel.page = 0;
  const [start, end = start + height] = starts.slice(panel.page);
  sheet.style.translate = `0 ${-start}px`;
  frame.style.clipPath = `inset(0 0 ${Math.max(0, start + height - end)}px)`;
  label.textContent = starts.length > 1 ? `${panel.page + 1} / ${starts.length}` : "";
}

const layOutAll = () => panels.forEach(layOut);

function turnPages() {
  keepAwake(true); // or it would take the wall for a page that was left lying about
  if (byId("hold").getAttribute("aria-pressed") === "true") return;
  for (const panel of panels) {
    panel.page++;
    layOut(panel);
    if (panel.label.textContent && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      panel.sheet.animate({ opacity: [0, 1] }, 400);
    }
  }
}

let resting;
function showControls() {
  wall.classList.remove("untouched");
  clearTimeout(resting);
  resting = setTimeout(() => wall.classList.add("untouched"), CONTROLS_MS);
}

byId("hold").addEventListener("click", ({ target }) => {
  target.setAttribute("aria-pressed", target.getAttribute("aria-pressed") === "false");
});
byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
});
byId("may-sleep").hidden = "wakeLock" in navigator; // it needs HTTPS, or the laptop's own address

for (const type of ["pointermove", "pointerdown", "keydown"]) addEventListener(type, showControls);
addEventListener("resize", layOutAll);
wall.addEventListener("htmx:wsAfterMessage", layOutAll);
setInterval(turnPages, PAGE_MS);
keepAwake(true);
showControls();
layOutAll();
