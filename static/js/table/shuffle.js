// Adds this browser's own randomness to the deals, once the table has shown the hash of its seed.
// Both are remembered here, so that "Check these deals" can confirm them without trusting the server.
import { $, board } from "./page.js";

const key = `shuffle:${board.dataset.table}`;
const seen = remembered() ?? { commitment: $("#shuffle").dataset.commitment };
let sent = false;

function remembered() {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null; // storage may be switched off
  }
}

board.addEventListener("htmx:wsOpen", () => (sent = false));
board.addEventListener("htmx:wsAfterMessage", ({ detail }) => {
  if (sent || !("wanted" in $("#shuffle").dataset)) return;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  seen.entropy ??= [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  detail.socketWrapper.send(JSON.stringify({ entropy: seen.entropy }));
  sent = true;
  try {
    localStorage.setItem(key, JSON.stringify(seen));
  } catch {}
});
