// A finished trick stays long enough to be read, even when its winner leads at once: later updates wait.
import { $, board, emit, on } from "./page.js";

const waiting = [];
let holdTimer;
let isGoingBack = false; // a move has been taken back, so there is nothing to wait for
let heldTrick = finishedTrick();

function finishedTrick() {
  const trick = $("#trick");
  return trick.dataset.takenBy ? [...trick.children].map((card) => card.id).join() : "";
}

function holdIfFinished() {
  const trick = finishedTrick();
  const milliseconds = Number($("#trick").dataset.hold);
  if (trick && trick !== heldTrick && milliseconds && !document.hidden && !isGoingBack) {
    board.dataset.holding = "";
    holdTimer = setTimeout(release, milliseconds);
  }
  heldTrick = trick;
}

function release() {
  clearTimeout(holdTimer);
  delete board.dataset.holding;
  while (waiting.length && !("holding" in board.dataset)) {
    emit("before");
    htmx.swap(board, waiting.shift(), { swapStyle: "none", settleDelay: 0 });
    emit("after");
  }
  emit("released");
}

board.addEventListener("htmx:wsBeforeMessage", (event) => {
  isGoingBack = event.detail.message.includes('<p data-sort="undo">');
  if (isGoingBack) release();
  if (!("holding" in board.dataset)) return emit("before");
  event.preventDefault();
  waiting.push(event.detail.message);
});
board.addEventListener("htmx:wsAfterMessage", () => emit("after"));
on("after", holdIfFinished);
on("sent", release);
