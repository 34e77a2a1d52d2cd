// The worker's downloads, and the browser's store of them, from which service-worker.js answers.

const GIVE_UP_AFTER = 60000; // Milliseconds in which nothing at all arrives.

/** `onBytes(count)` hears of each piece. Where the browser refuses a store, it only downloads. */
export async function downloadsFor(home, onBytes) {
  const store = await globalThis.caches?.open(`boardkit ${home}`).catch(() => null);
  const fetched = new Map();
  const wanted = new Set([home]);
  let heard = Date.now();

  async function download(address) {
    const silence = new AbortController();
    const watch = setInterval(() => Date.now() - heard > GIVE_UP_AFTER && silence.abort(), 5000);
    try {
      const response = await fetch(address, { signal: silence.signal, cache: "no-cache" });
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      const pieces = [];
      const reader = response.body.getReader();
      for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
        heard = Date.now();
        pieces.push(piece.value);
        onBytes(piece.value.length);
      }
      return new Blob(pieces, { type: response.headers.get("Content-Type") ?? "" });
    } catch (error) {
      throw new Error(`${address}: ${error.message}`);
    } finally {
      clearInterval(watch);
    }
  }

  async function get(address) {
    wanted.add(address);
    const stored = await (await store?.match(address))?.blob();
    if (stored) onBytes(stored.size);
    else fetched.set(address, await download(address));
    return stored ?? fetched.get(address);
  }

  /** Call it once all has worked, so that nothing faulty is stored. The page is stored last, so
   * the stored page always finds its files. Resolves to whether this build is now in the store. */
  async function keep(build, others) {
    if (!store) return false;
    heard = Date.now();
    await Promise.all(others.map(get));
    const isThisBuild = async (page) => (await page?.text())?.includes(build);
    if (!fetched.size && (await isThisBuild(await store.match(home)))) return true;
    const page = await download(home);
    if (!(await isThisBuild(page))) return false;
    for (const [address, content] of [...fetched, [home, page]]) await store.put(address, new Response(content));
    fetched.clear();
    for (const { url } of await store.keys()) if (!wanted.has(url)) await store.delete(url);
    return true;
  }

  return { get, keep };
}
