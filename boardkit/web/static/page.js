// The page, under the server or on a static site. session.py describes the messages.

import { layoutFor, showScreen } from "../../table/static/screen.js";
import { keeperFor } from "./keeping.js";

const QUERY = location.search.slice(1);

function base64Of(buffer) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.indexOf(",") + 1));
    reader.readAsDataURL(new Blob([buffer]));
  });
}

/** A set of listeners, as a function that adds one and a function that calls them all. */
function channel() {
  const listeners = new Set();
  const listen = (listener) => listeners.add(listener) && (() => listeners.delete(listener));
  return [listen, (news) => [...listeners].map((listener) => listener(news))];
}

/** What is shown while the page waits has its words in every language. Show the link's. */
function speak(main) {
  const asked = new URLSearchParams(QUERY).get("lang")?.toLowerCase();
  const all = [...main.querySelectorAll(".bk-waiting [lang]")];
  const lang = all.some((words) => words.lang === asked) ? asked : "en";
  for (const words of all) words.classList.toggle("bk-spoken", words.lang === lang);
}

/** Start the page. `post(text)` takes a message to the Session. Returns what the line to Python
 * must call: `arrived()` whenever Python is there anew, `hear(text)`, and `lost()`.
 * `keeper` has what the browser remembers between visits, as in keeping.js. */
export function startPage(post, keeper = keeperFor(QUERY)) {
  const main = document.querySelector(".bk-page");
  const [onFrame, tellFrame] = channel();
  const [onFile, tellFile] = channel();
  const [onPresence, tellPresence] = channel();
  let frame = {};
  let isShown = false;
  let isThere = false;
  let below = { names: "", stop() {} };
  speak(main);

  const carrier = {
    async send(message, [buffer] = []) {
      if (isThere) post(JSON.stringify(buffer ? { ...message, file: await base64Of(buffer) } : message));
    },
    onFrame(listener) {
      listener(frame);
      return onFrame(listener);
    },
    onFile,
    onPresence,
  };

  function show(changed) {
    // A Session's first frame is whole. Its later ones have only what has changed.
    const before = isThere ? frame : {};
    frame = { ...before };
    for (const [name, keys] of Object.entries(changed)) {
      if (keys) frame[name] = { ...before[name], ...keys };
      else delete frame[name];
    }
    const names = Object.keys(frame).filter((name) => name !== "header");
    const hasOtherParts = names.join() !== below.names;
    if (hasOtherParts) below.stop();
    document.documentElement.lang = frame.header.lang;
    if (isShown) tellFrame(frame);
    else {
      main.replaceChildren();
      showScreen(carrier, main, ["header"]);
    }
    if (hasOtherParts) {
      const stop = showScreen({ ...carrier, onFile: () => () => {} }, main, names);
      below = { names: names.join(), stop };
      if (isShown) scrollTo(0, 0);
    }
    if (!isThere) tellPresence(true);
    isShown = isThere = true;
    document.title = main.querySelector("h1").textContent;
  }

  return {
    async arrived() {
      const address = location.origin + location.pathname;
      const layout = layoutFor(document.documentElement.clientWidth);
      post(JSON.stringify({ open: { query: QUERY, address, layout, ...(await keeper).kept() } }));
    },
    async hear(text) {
      const { html, lang, frame: changed, keep, file } = JSON.parse(text);
      if (html && !isShown) [main.innerHTML, document.documentElement.lang, isShown] = [html, lang, true];
      if (file) tellFile(file);
      if (!changed) return;
      show(changed);
      (await keeper).keep(keep, frame.header.lang);
    },
    lost() {
      isThere = false;
      tellPresence(false);
    },
  };
}
