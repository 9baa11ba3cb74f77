// What every live page of a tournament does for itself: it counts down, and picks out its viewer's own lines.
const page = document.querySelector("[data-now]");
const language = document.documentElement.lang;
const ahead = Date.parse(page.dataset.now) - Date.now(); // a device's clock can be wrong
const DAY = 86400;

function inWords(seconds) {
  const unit = (name, count) => count.toLocaleString(language, { style: "unit", unit: name, unitDisplay: "long" });
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (seconds >= DAY) return `${unit("day", Math.floor(seconds / DAY))} ${unit("hour", hours % 24)}`;
  const two = (count) => String(count).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

function count() {
  for (const timer of page.querySelectorAll("[data-until]")) {
    const { until, left, then } = timer.dataset;
    const seconds = until ? Math.ceil((Date.parse(until) - Date.now() - ahead) / 1000) : Number(left);
    timer.textContent = seconds > 0 ? inWords(seconds) : then;
    timer.classList.toggle("is-up", seconds <= 0);
  }
}

// The bracket and the standings are the same for everyone.
export function markOwn(entry) {
  for (const line of page.querySelectorAll("[data-entries]")) {
    line.classList.toggle("own", Boolean(entry) && line.dataset.entries.split(" ").includes(entry));
  }
}

page.addEventListener("htmx:wsAfterMessage", count);
setInterval(count, 1000);
count();
