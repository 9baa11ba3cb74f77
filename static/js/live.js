// Keeps a page's socket connected, and says so when it is not.
(() => {
  const RECONNECT = 4000; // games/live/consumer.py
  const RETRIED_BY_HTMX = [1006, 1011, 1012, 1013];
  const offline = document.getElementById("offline");
  let showOffline;

  // htmx would back off to 64 s. The jitter keeps a restarted server from meeting every page at once.
  htmx.config.wsReconnectDelay = (tries) => Math.min(4000, 250 * 2 ** tries) * (0.5 + Math.random() / 2);

  document.addEventListener("htmx:wsOpen", () => {
    clearTimeout(showOffline);
    showOffline = undefined;
    offline.hidden = true;
  });

  document.addEventListener("htmx:wsClose", ({ detail }) => {
    // Logging in or out changes the page's forms as well as its socket.
    if (detail.event.code === RECONNECT) return location.reload();
    // A proxy or a server that stops politely closes with a code that htmx takes as final.
    if (!RETRIED_BY_HTMX.includes(detail.event.code)) setTimeout(detail.socketWrapper.reconnect, 2000);
    showOffline ??= setTimeout(() => (offline.hidden = false), 1000);
  });

  // What someone has typed or unfolded is theirs, whatever the server sends.
  Idiomorph.defaults.ignoreActiveValue = true;
  Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element) =>
    !(name === "open" && element.tagName === "DETAILS");
})();
