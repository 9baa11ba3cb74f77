// The offline page stands at the address that was asked for, and loads that once the site answers.
const EVERY_MS = 4000;

function sayWhy() {
  document.getElementById("no-network").hidden = navigator.onLine;
  document.getElementById("no-answer").hidden = !navigator.onLine;
}

async function ask() {
  sayWhy();
  if (document.hidden) return;
  const options = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(2 * EVERY_MS) };
  const answer = await fetch("/up", options).catch(() => null);
  if (!answer?.ok) return;
  clearInterval(asking); // or a slow page would be asked for again before it came
  location.reload();
}

// Not at once, or a page that fails while the site answers would reload without a pause.
const asking = setInterval(ask, EVERY_MS);
addEventListener("online", ask);
addEventListener("offline", sayWhy);
document.addEventListener("visibilitychange", ask);
document.getElementById("again").addEventListener("click", (event) => {
  event.preventDefault(); // the link would drop the address's #part, and add a step to Back
  location.reload();
});
sayWhy();
document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
