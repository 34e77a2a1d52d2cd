// The teacher's desk. Its secret is taken out of the address at once, since that may be projected.

import { openLine } from "../../web/static/line.js";
import { remembered } from "./memory.js";

const secret = remembered("sessionStorage", "boardkit desk", location.hash.slice(1));
history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => location.reload());

addEventListener("click", ({ target }) => {
  if (target.matches("[data-own-tab]")) open(`/desk#${secret}`, "_blank", "noopener");
});

openLine("/desk-socket", {
  kept: () => ({ secret, lang: remembered("sessionStorage", "boardkit lang") ?? navigator.language }),
  keep: (_, lang) => remembered("sessionStorage", "boardkit lang", lang),
});
if (window !== top) document.documentElement.classList.add("bk-framed");
