// Says so when the page cannot reach the site, and guards the page against what its sockets bring.
(() => {
  const RECONNECT = 4000; // games/live/consumer.py
  const RETRY_MS = 3000;
  const offline = document.getElementById("offline");
  const down = new Set(); // the elements whose sockets are closed, or whose last request was lost
  const alerted = new Set();
  let showOffline;

  function isBack() {
    if (down.size) return;
    clearTimeout(showOffline);
    showOffline = undefined;
    offline.hidden = true;
  }

  document.addEventListener("htmx:wsOpen", ({ target }) => {
    // Each socket numbers its refusals from 1, and one with the id of the last would not be shown.
    if (down.delete(target)) document.getElementById("notice").replaceChildren();
    isBack();
  });

  document.addEventListener("htmx:wsClose", ({ target, detail }) => {
    // The bell's socket is on every page. A reload would lose a half-filled form, or cut off the login that caused it.
    if (target.hasAttribute("data-background")) return;
    const { closedWith } = detail.event;
    // Logging in or out changes the page's forms as well as its socket.
    if (closedWith === RECONNECT) return location.reload();
    down.add(target);
    showOffline ??= setTimeout(() => (offline.hidden = false), closedWith ? 1000 : 300); // most are back by then
  });

  // An element with the trigger `retry` sends its request again until the site answers, and hears `lost` meanwhile.
  const retries = new Map();
  for (const name of ["htmx:sendError", "htmx:timeout", "htmx:afterOnLoad"]) {
    document.addEventListener(name, ({ target, detail: { xhr } }) => {
      if (!/\bretry\b/.test(target.getAttribute("hx-trigger"))) return;
      clearTimeout(retries.get(target));
      if (xhr.status && xhr.status < 500) return down.delete(target) && isBack();
      down.add(target);
      offline.hidden = false;
      target.dispatchEvent(new Event("lost"));
      retries.set(target, setTimeout(() => target.dispatchEvent(new Event("retry")), RETRY_MS));
    });
  }
  addEventListener("online", () => down.forEach((element) => element.dispatchEvent(new Event("retry"))));

  addEventListener("offline", () => (offline.hidden = !document.querySelector("[ws-connect]:not([data-background])")));

  // Each of a player's sockets brings every notice (templates/live/alert.html), and a page can have two.
  document.addEventListener("htmx:wsBeforeMessage", (event) => {
    const id = event.detail.message.match(/^<div id="alert"[^>]*><p id="([^"]+)"/)?.[1];
    if (alerted.has(id)) event.preventDefault();
    else if (id) alerted.add(id);
  });

  // A game has begun for this player. A push says so, and so do the pages that would know if the push was lost.
  function heedSummons() {
    for (const { pathname } of document.querySelectorAll("a[data-summons]")) {
      import("./summons.js").then(({ follow }) => follow(pathname));
    }
  }
  new MutationObserver(heedSummons).observe(document.getElementById("alert"), { childList: true });
  for (const name of ["htmx:wsAfterMessage", "htmx:afterSettle"]) document.addEventListener(name, heedSummons);
  heedSummons();

  // Someone who is in the ranked queue keeps their place from any page. queue_call.js sets the mark.
  const followQueue = () => localStorage.getItem("queueing") && import("./queue_call.js").then(({ open }) => open());
  for (const name of ["pageshow", "storage"]) addEventListener(name, followQueue);

  // What someone has typed or unfolded is theirs, whatever the server sends.
  // Idiomorph's own ignoreActiveValue would also freeze a focused button, whose value is the move that it makes.
  const THEIRS = { open: "details", value: ":is(input, textarea):focus" };
  Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element) =>
    !(Object.hasOwn(THEIRS, name) && element.matches(THEIRS[name]));
})();
