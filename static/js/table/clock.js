// Shows the turn clock. The server keeps the real one, and says how much of it is left.
import { $, board } from "./page.js";

const URGENT_SECONDS = 8;
const countdown = $("#countdown");
let endsAt = null;

function draw() {
  countdown.hidden = endsAt === null;
  if (endsAt === null) return;
  const left = Math.max(0, (endsAt - performance.now()) / 1000);
  countdown.textContent = Math.ceil(left);
  countdown.classList.toggle("urgent", left <= URGENT_SECONDS);
  countdown.style.setProperty("--left", left / $("#clock").dataset.full);
}

// Read from the message as it arrives: the page may hold it back while a trick is being read.
function read(html) {
  const left = html.match(/<input id="clock"[^>]* data-left="([\d.]*)"/)?.[1];
  if (left !== undefined) endsAt = left ? performance.now() + left * 1000 : null;
  draw();
}

board.addEventListener("htmx:wsBeforeMessage", ({ detail }) => read(detail.message));
read($("#clock").outerHTML);
setInterval(draw, 200);
