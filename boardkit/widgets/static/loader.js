// anywidget gives a module no address, so it could import nothing. This gives each one an address
// in the browser's memory, and points the imports there. No two modules share a file name.

const IMPORT = /from "[./\w]*\/(\w+\.js)"/g;

/** Import `entry` from `sources`, which has each module's text by its file's name. */
export async function load(sources, entry) {
  const addresses = new Map();
  function addressOf(name) {
    if (!addresses.has(name)) {
      const text = sources[name].replace(IMPORT, (_, other) => `from "${addressOf(other)}"`);
      addresses.set(name, URL.createObjectURL(new Blob([text], { type: "text/javascript" })));
    }
    return addresses.get(name);
  }
  try {
    return await import(addressOf(entry));
  } finally {
    for (const address of addresses.values()) URL.revokeObjectURL(address);
  }
}
