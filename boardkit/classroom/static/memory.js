// What a browser remembers for a class. One that refuses storage remembers until the page is closed.

const forNow = new Map();

/** `where` is "localStorage" or "sessionStorage". Given a value, it keeps it. Returns what is kept. */
export function remembered(where, key, value) {
  if (value) forNow.set(where + key, value);
  try {
    if (value) window[where].setItem(key, value);
    return window[where].getItem(key);
  } catch {
    return forNow.get(where + key);
  }
}
