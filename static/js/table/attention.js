// Calls a player back from another tab when it is their turn, and keeps their screen on while they play.
import { keepAwake } from "../awake.js";
import { chime, tick } from "../sound.js";
import { $, board, isYourTurn, preferences, on, words } from "./page.js";

const title = document.title;
const isElsewhere = () => document.hidden || !document.hasFocus();

async function notifications(act) {
  if (window.Notification?.permission !== "granted" || localStorage.getItem("notify") !== "true") return;
  act(await navigator.serviceWorker.ready); // a phone shows only a service worker's
}

function withdraw() {
  const tag = board.dataset.table;
  notifications(async (worker) => (await worker.getNotifications({ tag })).forEach((shown) => shown.close()));
}

on("after", () => {
  const wanted = isYourTurn() ? `● ${words.yourTurn} · ${title}` : title;
  if (document.title !== wanted && !isYourTurn()) withdraw();
  document.title = wanted;
});

const isPlaying = () => $("#controls").dataset.status === "playing" && !("watching" in board.dataset);
on("after", () => keepAwake(isPlaying()));

on("turn", () => {
  if (preferences.sound === "all" || isElsewhere()) chime();
  if (!isElsewhere()) return;
  const options = { body: $("#prompt").textContent, tag: board.dataset.table, data: location.href };
  notifications((worker) => worker.showNotification(`${words.yourTurn} · ${title}`, options));
});

on("news", (lines) => preferences.sound === "all" && !document.hidden && lines.some(({ sort }) => sort === "card") && tick());
addEventListener("focus", withdraw);
