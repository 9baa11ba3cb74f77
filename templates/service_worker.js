// It keeps no copy of anything: a game is only ever what the server says now.
const OFFLINE = "{{ offline|escapejs }}";

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

// An installed site has no address bar, so the browser's own error page would be a dead end.
addEventListener("fetch", (event) => {
  if (event.request.mode !== "navigate" || event.request.method !== "GET" || navigator.onLine) return;
  const apology = () => new Response(OFFLINE, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  event.respondWith(fetch(event.request).catch(apology));
});

addEventListener("notificationclick", (event) => {
  const url = event.notification.data;
  event.notification.close();
  event.waitUntil(
    clients.matchAll().then((pages) => pages.find((page) => page.url === url)?.focus() ?? clients.openWindow(url)),
  );
});
