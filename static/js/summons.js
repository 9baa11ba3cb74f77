// Takes a player to the table that a [data-summons] link leads to, once. live.js loads this when there is one.
import { chime } from "./sound.js";

const CHIME_MS = 900; // a new page would cut it off
const RESULT_MS = 3000;
const HIDDEN_MS = 1500; // lets a tab that is in view go first
const CATCH_UP_MS = 8000; // for a table that is still showing the last cards of the game before
const REMEMBERED = 20;
const QUEUE = "/ranked/";
const heard = new Set();

const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
const followed = () => localStorage.getItem("summoned")?.split(" ") ?? [];
const atTable = (status) => document.querySelector(`#board:not([data-watching]) #controls:is(${status})`) !== null;
const isPlaying = () => atTable("[data-status=playing]");
const TEXT = "textarea, input:not([type=checkbox], [type=radio], [type=range], [data-draft])";
const isUnsent = (field) => field.value !== field.defaultValue || field.form?.querySelector(".errorlist");
const hasTyped = () => [...document.querySelectorAll(TEXT)].some((it) => it.offsetWidth && it.value && isUnsent(it));

export async function follow(path) {
  if (path === QUEUE) import("./queue_call.js").then(({ open }) => open()); // its ready check comes to this page
  if ([QUEUE, location.pathname].includes(path)) return document.querySelector(".toast.summons")?.remove();
  if (heard.has(path) || followed().includes(path)) return;
  heard.add(path);
  chime();
  for (let waited = 0; isPlaying() && waited < CATCH_UP_MS; waited += 250) await pause(250);
  await pause(atTable("[data-status=finished], [data-status=aborted]") ? RESULT_MS : CHIME_MS);
  if (document.hidden) await pause(HIDDEN_MS);
  if (isPlaying() || hasTyped() || followed().includes(path)) return; // the link stays on the screen
  localStorage.setItem("summoned", [path, ...followed()].slice(0, REMEMBERED).join(" "));
  location.assign(path);
}
