// Keeps one whole version of the game for playing offline.

const VERSION = "{{version}}";
const DIGESTS = {{digests}};
// Caches belong to the whole site, which may hold other things.
const PREFIX = `tictactoe ${registration.scope} `;
const CACHE = PREFIX + VERSION;

// If any file is missing or from another version, this fails and the previous version stays.
async function install() {
  const page = await fetch("./", { cache: "no-cache" });
  if (!(await page.clone().text()).includes(VERSION)) throw new Error("The page is out of step");
  const cache = await caches.open(CACHE);
  const files = Object.entries(DIGESTS);
  await cache.addAll(
    files.map(([path, integrity]) => new Request(path, { integrity, cache: "no-cache" })),
  );
  await cache.put("./", page);
}

async function dropOtherVersions() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
}

async function answer(request) {
  const address = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  return (await caches.match(address, { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
// A page asks for this before it loads the game, so no game changes version under its player.
addEventListener("message", () => skipWaiting());
