// The table's pacing. The server decides everything; this only chooses when to show it.
(() => {
  const board = document.getElementById("board");
  const waiting = [];
  let holdTimer;
  let heldTrick = finishedTrick();

  function finishedTrick() {
    const trick = document.getElementById("trick");
    return trick.dataset.takenBy ? [...trick.children].map((card) => card.id).join() : "";
  }

  // A finished trick stays long enough to be read, even when its winner leads at once: later updates wait.
  function holdIfFinished() {
    const trick = finishedTrick();
    const milliseconds = Number(document.getElementById("trick").dataset.hold);
    if (trick && trick !== heldTrick && milliseconds && !document.hidden) {
      board.dataset.holding = "";
      holdTimer = setTimeout(release, milliseconds);
    }
    heldTrick = trick;
  }

  function release() {
    clearTimeout(holdTimer);
    delete board.dataset.holding;
    while (waiting.length && !("holding" in board.dataset)) {
      htmx.swap(board, waiting.shift(), { swapStyle: "none", settleDelay: 0 });
      holdIfFinished();
    }
  }

  board.addEventListener("htmx:wsBeforeMessage", (event) => {
    if (!("holding" in board.dataset)) return;
    event.preventDefault();
    waiting.push(event.detail.message);
  });
  board.addEventListener("htmx:wsAfterMessage", holdIfFinished);

  board.addEventListener("htmx:wsConfigSend", ({ detail }) => {
    const { turn, action } = detail.parameters;
    detail.messageBody = JSON.stringify({ turn, action });
    release();
  });

  // By its second click, a double click may be over another card, on a turn that is the player's again.
  board.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest("[name=action]")) event.preventDefault();
  });
})();
