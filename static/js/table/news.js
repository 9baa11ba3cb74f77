// Passes on what the server says has happened: all of it to a screen reader, and the turning points to the felt.
import { $, all, announce, callOut, emit, isYourTurn, on } from "./page.js";

let turnTold = "";
let coachTold = "";

on("after", () => {
  const lines = all("#news p").map((line) => ({ sort: line.dataset.sort, text: line.textContent }));
  $("#news").replaceChildren();
  const spoken = lines.map(({ text }) => text);

  const turn = isYourTurn() ? $("#turn").value : "";
  if (turn && turn !== turnTold) spoken.push(`${$("#prompt").textContent}.`);
  const coach = turn ? ($("#coach")?.textContent ?? "") : "";
  if (coach && coach !== coachTold) spoken.push(coach);
  if (spoken.length) announce(spoken.join(" "));
  if (turn && turn !== turnTold) emit("turn");
  [turnTold, coachTold] = [turn, coach];

  for (const { sort, text } of lines) if (sort === "callout" || sort === "seats") callOut(text);
  if (lines.length) emit("news", lines);
});

on("news", (lines) => {
  if ($("#people")?.open && lines.some(({ sort }) => sort === "seats")) $("#people").dispatchEvent(new Event("opened"));
});
