// Clicks on a board's marked shapes. A gesture is [clicks, moves, legal]; Python lists them all,
// so nothing here knows a rule.

export function makePicker(stage, send, isAnswered) {
  let gestures = [];
  let picked = [];
  let turns = 0;
  let opened = null;
  let byTouch = false;

  const all = (selector) => stage.querySelectorAll(selector);
  const named = (name) => [...all("[data-pick]")].find((shape) => shape.dataset.pick === name);
  const dial = () => {
    const settings = stage.querySelector("[data-dial]")?.dataset.dial.split(" ");
    return settings ? `@${settings[turns % settings.length]}` : null;
  };
  const continuing = (clicks) => gestures.filter(([path]) => clicks.every((c, n) => path[n] === c));

  /** Of a tray's menus, the one for this pick, or else the first. Its heading recalls the pick. */
  function showMenu() {
    const menus = [...all("[data-after]")];
    const after = (clicks) => menus.find((menu) => JSON.parse(menu.dataset.after).some((run) => `${run}` === `${clicks}`));
    const own = after(picked);
    const shown = own ?? after([]);
    for (const menu of menus) {
      const display = menu === shown ? "inline" : "none";
      if (menu.getAttribute("display") !== display) menu.setAttribute("display", display);
    }
    const heading = own?.querySelector("[data-asks]");
    if (!heading) return;
    const labelOf = (name) => named(name)?.firstChild.textContent.replace(/…$/, "");
    const trail = picked.filter((name) => name !== "kit:list").map(labelOf);
    do heading.textContent = [trail.join(", "), heading.dataset.asks].filter(Boolean).join(". ");
    while (heading.getComputedTextLength() > heading.dataset.room && trail.shift());
  }

  function light() {
    const setting = dial();
    const next = new Set(continuing(picked).filter((g) => g[2]).map(([path]) => path[picked.length]));
    const known = new Set(gestures.flatMap(([path]) => path));
    for (const shape of all("[data-pick]")) {
      const names = [shape.dataset.pick, shape.dataset.pick + setting];
      const isDial = names[0] === "dial" && setting !== null && gestures.length > 0;
      const can = isDial || names.some((name) => next.has(name));
      const chosen = names.some((name) => picked.includes(name));
      shape.classList.toggle("bk-can", can);
      shape.classList.toggle("bk-picked", chosen);
      shape.classList.toggle("bk-known", names.some((name) => known.has(name)));
      for (const [name, value] of [["tabindex", "0"], ["role", "button"]]) {
        if (!(can || chosen)) shape.removeAttribute(name);
        else if (!shape.hasAttribute(name)) shape.setAttribute(name, value);
      }
    }
    for (const shape of all("[data-when]")) {
      const shown = picked.includes(shape.dataset.when) || shape.dataset.when === setting;
      const display = shown ? "inline" : "none";
      if (shape.getAttribute("display") !== display) shape.setAttribute("display", display);
    }
    showMenu();
    const folds = new Map([...all("[data-fold]")].map((fold) => [fold.dataset.fold, fold]));
    for (const [name, fold] of folds) {
      const display = name === opened ? "inline" : "none";
      if (fold.getAttribute("display") !== display) fold.setAttribute("display", display);
    }
    for (const opener of all("[data-opens]")) {
      opener.classList.toggle("bk-can", !!folds.get(opener.dataset.opens)?.querySelector(".bk-can"));
      opener.setAttribute("tabindex", "0");
      opener.setAttribute("role", "button");
      opener.setAttribute("aria-expanded", opener.dataset.opens === opened);
    }
    stage.dataset.setting = setting ?? "";
    stage.classList.toggle("bk-picking", picked.length > 0);
  }

  /** `answer` in clicking.py is the whole of this. What needs no rule is settled here, with no wait. */
  function pick(shape, nearest) {
    const name = shape?.dataset.pick;
    if (name === "dial") return turn();
    opened = null;
    const names = shape ? [name + dial(), name] : [];
    const label = (nearest ?? shape?.querySelector(":scope > title"))?.textContent ?? "";
    const goesOn = names.map((n) => [...picked, n]).find((clicks) => continuing(clicks).length);
    const anew = names.find((n) => continuing([n]).length && continuing([n]).every(([path]) => path.length > 1));
    if (goesOn) picked = goesOn;
    else if (!shape || names.includes(picked[0])) picked = [];
    else if (anew) picked = [anew];
    else {
      send({ act: "ask", arg: [...picked, names.find((n) => continuing([n]).length) ?? name], form: { label } });
      return light();
    }
    const open = picked.length ? continuing(picked) : [];
    const whole = open.filter(([path]) => path.length === picked.length);
    const done = whole.find((g) => g[2]) ?? whole[0];
    if (done) {
      send({ act: "move", arg: done[1] });
      picked = done[2] ? [] : picked.slice(0, -1);
      // The next picture is on its way. Repainting this one first would only delay it.
      if (done[2]) return void setTimeout(light, 300);
    } else if (byTouch || isAnswered()) {
      // A finger cannot hover, and the last answer was about another pick.
      send({ act: "tell", arg: byTouch && picked.length ? label : "" });
    }
    const focused = document.activeElement;
    light();
    stage.dispatchEvent(new CustomEvent("picked", { detail: { focused, goesOn: picked.length > 0 && !done } }));
  }

  /** Whatever is under a click: an opener, a shape to pick, something with a tooltip, or the table. */
  function touch(target) {
    const shape = target.closest("[data-pick], [data-opens]");
    const tip = target.closest("g:has(> title)")?.querySelector(":scope > title");
    const mat = target.closest("[data-lies-on]")?.dataset.liesOn;
    const leadsOn = (name) => continuing([...picked, name]).length > 0;
    const own = shape?.dataset.pick;
    if (mat && leadsOn(mat) && !(own && (leadsOn(own) || continuing([own]).length))) return pick(named(mat));
    if (shape?.matches("[data-pick]")) return pick(shape, tip);
    if (!shape && !tip && !opened) return pick(null);
    if (shape) opened = opened === shape.dataset.opens ? null : shape.dataset.opens;
    else if (!tip || !tip.closest("[data-fold]")) opened = null;
    if (!shape && tip) send({ act: "tell", arg: tip.textContent });
    light();
  }

  function turn() {
    turns += 1;
    light();
  }

  function preview(event) {
    const at = event.target.closest?.("[data-ghost-at].bk-can")?.dataset.ghostAt;
    for (const ghost of all("[data-ghost]")) {
      ghost.setAttribute("display", at ? "inline" : "none");
      if (at) ghost.setAttribute("transform", `translate(${at})`);
    }
  }

  stage.addEventListener("click", (event) => {
    const shape = event.target.closest("[data-pick]");
    // A double click is one click: its second half would land on the next picture.
    if (event.detail <= 1 || shape?.dataset.pick === "dial") touch(event.target);
  });
  stage.addEventListener("pointerdown", (event) => (byTouch = event.pointerType === "touch"));
  stage.addEventListener("put-down", () => pick(null));
  stage.addEventListener("contextmenu", (event) => {
    if (dial() === null) return;
    event.preventDefault();
    event.stopPropagation();
    turn();
  });
  stage.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const shape = event.target.closest("[data-pick], [data-opens]");
    if (shape && (event.key === "Enter" || event.key === " ")) event.repeat || touch(shape);
    else if (event.key.toLowerCase() === "r") turn();
    else if (event.key === "Escape") pick(null);
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  stage.addEventListener("pointermove", () => {
    // While there is a tile to turn, R must reach the board, unless the reader is typing.
    const typing = document.activeElement?.matches("input, textarea, [contenteditable=true]");
    if (dial() !== null && !typing && !stage.contains(document.activeElement)) {
      stage.focus({ preventScroll: true });
    }
  });
  stage.addEventListener("pointerover", preview);
  stage.addEventListener("focusin", (event) => event.target !== stage && preview(event));
  stage.addEventListener("pointerleave", preview);

  return function offer(fresh, isNewPicture) {
    gestures = stage.gestures = fresh;
    if (isNewPicture) {
      [picked, turns] = [[], 0];
      preview({ target: stage });
    }
    light();
  };
}
