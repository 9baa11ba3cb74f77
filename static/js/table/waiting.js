// The waiting panel is shared by every host, so it cannot know which bots this one usually plays.
import { $, board, on } from "./page.js";

let level = board.dataset.usualBot;
const showLevel = () => level && $("#level") && ($("#level").value = level);

board.addEventListener("change", ({ target }) => target.id === "level" && (level = target.value));
on("after", showLevel);
showLevel();
