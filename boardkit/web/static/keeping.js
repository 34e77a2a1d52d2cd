// The browser keeps each step of the match as it is played, in IndexedDB.
//
// Each load of the page writes a copy of its own, so two tabs never overwrite each other. It starts
// from the copy that this tab had before a reload, or else from the newest for the same link.

const COPIES_KEPT = 30;

const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const stepsOf = (id) => IDBKeyRange.bound([id, 0], [id, Infinity]);

function openDatabase() {
  const request = indexedDB.open("boardkit", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("copies", { keyPath: "id" });
    request.result.createObjectStore("steps");
  };
  return answerTo(request);
}

function storesOf(database, mode) {
  const transaction = database.transaction(["copies", "steps"], mode);
  return { copies: transaction.objectStore("copies"), steps: transaction.objectStore("steps") };
}

/** The copy to go on from, with its steps, and the ids of those that are no longer needed. */
async function look(database, link) {
  const { copies, steps } = storesOf(database, "readonly");
  const all = (await answerTo(copies.getAll())).sort((a, b) => b.time - a.time);
  const own = all.find((copy) => copy.id === sessionStorage.getItem(link));
  const source = own ?? all.find((copy) => copy.link === link);
  const stale = [...all.slice(COPIES_KEPT), ...(own ? [own] : [])].map((copy) => copy.id);
  return { stale, ...source, steps: source ? await answerTo(steps.getAll(stepsOf(source.id))) : [] };
}

/** `kept()` gives the match so far, and `keep(news, lang)` takes a Journal's news. Where the browser
 * refuses storage, the match is still kept for as long as the page is open. */
export async function keeperFor(query) {
  const link = `${location.pathname}?${query}`;
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const database = await Promise.resolve().then(openDatabase).catch(() => null);
  const found = database && (await look(database, link).catch(() => null));
  let { keys, lang, steps = [], stale = [] } = found ?? {};

  /** One transaction, so a copy is never half written. */
  async function write(places, isWhole) {
    const stores = storesOf(database, "readwrite");
    // Another tab may have cleared this copy away.
    const rewrite = isWhole || !(await answerTo(stores.copies.count(id)));
    for (const old of [...stale.splice(0), ...(rewrite ? [id] : [])]) {
      stores.copies.delete(old);
      stores.steps.delete(stepsOf(old));
    }
    stores.copies.put({ id, link, keys, lang, time: Date.now() });
    for (const place of rewrite ? steps.keys() : places) stores.steps.put(steps[place], [id, Number(place)]);
    sessionStorage.setItem(link, id);
  }

  return {
    kept: () => (keys ? { record: { ...keys, steps }, lang } : {}),
    keep(news, shownIn) {
      if (!news && (!keys || shownIn === lang)) return;
      if (news?.is_whole) [keys, steps] = [{}, []];
      [keys, lang] = [{ ...keys, ...news?.keys }, shownIn];
      Object.assign(steps, news?.steps);
      if (database) write(Object.keys(news?.steps ?? {}), news?.is_whole).catch(console.warn);
    },
  };
}
