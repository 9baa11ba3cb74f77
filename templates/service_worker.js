// It keeps only the page for when there is no connection: a game is only ever what the server says now.
const PAGE = "{% filter escapejs %}{% include 'offline.html' %}{% endfilter %}";
const HEADERS = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": "default-src 'self'" };
// That page asks for its styles and script with this mark, so no other page is given an old copy.
const MARK = "?offline";
const FILES = [...PAGE.matchAll(/"([^"]+)\?offline"/g)].map(([, path]) => path);
const NO_SITE_BEHIND_THE_PROXY = [502, 504];

addEventListener("install", (event) => {
  skipWaiting();
  event.waitUntil(caches.open("offline").then((cache) => cache.addAll(FILES)));
});
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

// An installed site has no address bar, so the browser's own error page would be a dead end.
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode !== "navigate") {
    if (request.url.endsWith(MARK)) event.respondWith(keptFile(request));
  } else if (request.method === "GET") {
    event.respondWith(pageOrApology(request));
  } else if (!navigator.onLine) {
    // A form is never sent again unasked: the wait is at the page that it was on. Online, it is left to the browser.
    event.respondWith(fetch(request).catch(() => Response.redirect(request.referrer || "/", 303)));
  }
});

async function keptFile(request) {
  return (await caches.match(request, { ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

async function pageOrApology(request) {
  const answer = await fetch(request).catch(() => null);
  return answer && !NO_SITE_BEHIND_THE_PROXY.includes(answer.status) ? answer : new Response(PAGE, { headers: HEADERS });
}

addEventListener("notificationclick", (event) => {
  const url = event.notification.data;
  event.notification.close();
  event.waitUntil(
    clients.matchAll().then((pages) => pages.find((page) => page.url === url)?.focus() ?? clients.openWindow(url)),
  );
});
