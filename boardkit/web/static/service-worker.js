// Answers for a site when the network is off, from what downloads.js has stored.
//
// The page comes from the network if it can, so a rebuilt site is seen at once. It names the folder
// of its build, whose files never change.

const HOME = globalThis.registration.scope;
const PATIENCE = 4000; // Milliseconds, for a network that is there but does not answer.

const stored = (address) => caches.match(address, { cacheName: `boardkit ${HOME}` });

let isOutdated = false;

/** If the stored page was shown because the network was slow, a newer one still takes its place.
 * The match is kept, so a reload loses nothing. */
async function catchUp(asked, shown, pageId) {
  const answer = await asked;
  if (!answer?.ok || (await answer.text()) === (await shown.text())) return;
  isOutdated = true;
  const page = await globalThis.clients.get(pageId);
  await page?.navigate(page.url);
}

async function thePage(event) {
  const asked = fetch(event.request, { cache: "no-cache" }).catch(() => null);
  const kept = await stored(HOME);
  const late = new Promise((resolve) => kept && !isOutdated && setTimeout(resolve, PATIENCE));
  const answer = await Promise.race([asked, late]);
  isOutdated = false;
  if (!kept || (answer && answer.status < 500)) return answer ?? Response.error();
  event.waitUntil(catchUp(asked, kept.clone(), event.resultingClientId));
  return kept;
}

addEventListener("install", () => globalThis.skipWaiting());
addEventListener("activate", (event) => event.waitUntil(globalThis.clients.claim()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (request.mode === "navigate" && [HOME, `${HOME}index.html`].includes(address)) {
    event.respondWith(thePage(event));
  } else if (address.startsWith(`${HOME}build-`)) {
    event.respondWith(stored(address).then((kept) => kept ?? fetch(request)));
  }
});
