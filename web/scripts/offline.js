// The page's side of the service worker. Without HTTPS there is none, and the game plays online.

const PATIENCE_MS = 3000;

/** If a new version has been downloaded whole, reloads the page into it. */
export async function switchToWaitingVersion() {
  const workers = serviceWorkers();
  const registration = await workers?.getRegistration().catch(console.warn);
  if (!registration?.waiting || !workers.controller) return;
  workers.addEventListener("controllerchange", () => location.reload());
  registration.waiting.postMessage("Take over");
  await new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
}

export async function keepForOffline(notify) {
  const workers = serviceWorkers();
  const registration = await workers?.register("service-worker.js").catch(console.warn);
  if (!registration?.active) return;
  const announce = () => {
    if (registration.waiting)
      notify(sentence("A new version is ready. It starts when you next open the game."));
  };
  const watch = () => registration.installing?.addEventListener("statechange", announce);
  registration.addEventListener("updatefound", watch);
  watch();
  announce();
}

function serviceWorkers() {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined; // Where storage is forbidden, even looking is.
  }
}
