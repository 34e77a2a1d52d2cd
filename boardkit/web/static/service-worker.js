// Answers for a site when the network is off, from what downloads.js has stored.
//
// The page comes from the network if it can, so a rebuilt site is seen at once. It names the folder
// of its build, whose files never change.

const HOME = globalThis.registration.scope;
const PATIENCE = 4000; // Milliseconds, for a network that is there but does not answer.

const stored = (address) => caches.match(address, { cacheName: `boardkit ${HOME}` });

async function thePage(request) {
  const asked = fetch(request, { cache: "no-cache" });
  const kept = await stored(HOME);
  if (!kept) return asked;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const answer = await Promise.race([asked.catch(() => null), late]);
  return answer && answer.status < 500 ? answer : kept;
}

addEventListener("install", () => globalThis.skipWaiting());
addEventListener("activate", (event) => event.waitUntil(globalThis.clients.claim()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (request.mode === "navigate" && [HOME, `${HOME}index.html`].includes(address)) {
    event.respondWith(thePage(request));
  } else if (address.startsWith(`${HOME}build-`)) {
    event.respondWith(stored(address).then((kept) => kept ?? fetch(request)));
  }
});
