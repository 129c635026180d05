// A service worker with one job: a page that is opened while Dobby is away waits for it.
// Nothing about the house is ever cached, since a stored page would look current.

const KEPT = ["offline.html", "waiting.js", "urls.js", "dobby.css", "dark.css", "icon.svg"].map((name) => new URL(name, location).pathname);
const keep = () => caches.open("dobby").then((cache) => cache.addAll(KEPT));

addEventListener("install", (event) => event.waitUntil(keep().then(() => skipWaiting())));
addEventListener("fetch", (event) => {
  const { request } = event;
  const path = new URL(request.url).pathname;
  const isPage = request.mode === "navigate" && request.method === "GET" && !path.endsWith(".csv");
  if (!isPage && !KEPT.includes(path)) return;
  const kept = () => caches.match(isPage ? KEPT[0] : path);
  // A proxy answers for Dobby with one of these.
  event.respondWith(fetch(request).then((answer) => ([502, 504].includes(answer.status) ? kept() : answer), kept));
});
