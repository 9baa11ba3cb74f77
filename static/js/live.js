// Keeps a page's sockets connected, and says so when one that the page needs is not.
(() => {
  const RECONNECT = 4000; // games/live/consumer.py
  const OVER_A_LIMIT = 4429;
  const RETRIED_BY_HTMX = [1006, 1011, 1012, 1013];
  const offline = document.getElementById("offline");
  const down = new Set(); // the elements whose sockets are closed
  const alerted = new Set();
  let showOffline;

  // htmx would back off to 64 s. The jitter keeps a restarted server from meeting every page at once.
  htmx.config.wsReconnectDelay = (tries) => Math.min(4000, 250 * 2 ** tries) * (0.5 + Math.random() / 2);

  document.addEventListener("htmx:wsOpen", ({ target }) => {
    down.delete(target);
    if (down.size) return;
    clearTimeout(showOffline);
    showOffline = undefined;
    offline.hidden = true;
  });

  document.addEventListener("htmx:wsClose", ({ target, detail }) => {
    // The bell's socket is on every page. A reload would lose a half-filled form, or cut off the login that caused it.
    const needed = !target.hasAttribute("data-background");
    // Logging in or out changes the page's forms as well as its socket.
    if (needed && detail.event.code === RECONNECT) return location.reload();
    // A proxy or a server that stops politely closes with a code that htmx takes as final.
    const wait = detail.event.code === OVER_A_LIMIT ? 15000 : 2000;
    if (!RETRIED_BY_HTMX.includes(detail.event.code)) setTimeout(detail.socketWrapper.reconnect, wait);
    if (!needed) return;
    down.add(target);
    showOffline ??= setTimeout(() => (offline.hidden = false), 1000);
  });

  // A socket can take a minute to notice what the device knows at once.
  addEventListener("offline", () => (offline.hidden = !document.querySelector("[ws-connect]:not([data-background])")));
  addEventListener("online", () => (offline.hidden = !down.size));

  // Each of a player's sockets brings every notice (templates/live/alert.html), and a page can have two.
  document.addEventListener("htmx:wsBeforeMessage", (event) => {
    const id = event.detail.message.match(/^<div id="alert"[^>]*><p id="([^"]+)"/)?.[1];
    if (alerted.has(id)) event.preventDefault();
    else if (id) alerted.add(id);
  });

  // What someone has typed or unfolded is theirs, whatever the server sends.
  // Idiomorph's own ignoreActiveValue would also freeze a focused button, whose value is the move that it makes.
  const THEIRS = { open: "details", value: ":is(input, textarea):focus" };
  Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element) =>
    !(Object.hasOwn(THEIRS, name) && element.matches(THEIRS[name]));
})();
