// The table page. The server decides everything; these only choose how and when to show it.
import "./pacing.js";
import "./clock.js";
import "./shuffle.js";
import "./taps.js";
import "./motion.js";
import "./news.js";
import "./attention.js";
import "./keyboard.js";
import "./chat.js";
import "./waiting.js";
