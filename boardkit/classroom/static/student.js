// A student's page. Each tab has its own token, so that one person can try a class alone. The
// browser also knows the latest, for when the tab has been closed.

import { openLine } from "../../web/static/line.js";
import { remembered } from "./memory.js";

const KEY = "boardkit class";

openLine("/socket", {
  kept: () => ({
    code: location.pathname.slice(1),
    token: remembered("sessionStorage", KEY),
    known: remembered("localStorage", KEY),
    lang: navigator.language,
  }),
  keep(news) {
    for (const where of ["sessionStorage", "localStorage"]) remembered(where, KEY, news?.token);
  },
});
