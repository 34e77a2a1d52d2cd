// The projector: a modal dialog that shows a Table's board and timeline a second time, large.
// Python names it in `frame.projector`. Each part brings its own view, so the first makes the dialog.

const STEP_KEYS = {
  ArrowRight: "forward", ArrowDown: "forward", PageDown: "forward",
  ArrowLeft: "back", ArrowUp: "back", PageUp: "back",
  Home: "first", End: "last",
};

function makeProjector(id) {
  const dialog = Object.assign(document.createElement("dialog"), { id, className: "bk-projector" });
  const screen = Object.assign(document.createElement("div"), { tabIndex: -1 });
  screen.innerHTML = '<div data-slot="board"></div><div data-slot="timeline"></div>';
  dialog.dataset.lmSuppressShortcuts = "true";
  dialog.append(screen);

  const press = (act) => screen.querySelector(`:is(.bk-timeline, .bk-task) [data-act="${act}"]`)?.click();
  let hasFilled = false;
  // A browser gives the whole screen only just after a key or a click.
  function fill() {
    if (hasFilled || !navigator.userActivation?.isActive) return;
    hasFilled = true;
    screen.requestFullscreen?.().catch(() => {});
  }

  function keydown(event) {
    if (dialog !== [...document.querySelectorAll(".bk-projector")].at(-1)) return;
    const isInside = dialog.contains(event.target);
    if (!isInside) screen.focus();
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
    const isChoosing = event.target.matches("select") && event.key.startsWith("Arrow");
    const step = isPlain && !isChoosing && STEP_KEYS[event.key];
    // Many clickers send F5 to start a slide show, which would reload the page.
    const isOurs = step || event.key === "Escape" || (isPlain && event.key === "F5");
    if (isOurs || !isInside) event.stopImmediatePropagation();
    if (!isOurs) return;
    event.preventDefault();
    if (event.key === "Escape") return dialog.close();
    fill();
    if (step) press(step);
  }

  const listening = new AbortController();
  addEventListener("keydown", keydown, { capture: true, signal: listening.signal });
  // On the whole screen the browser keeps Escape for itself.
  screen.addEventListener("fullscreenchange", () => document.fullscreenElement || dialog.close());
  dialog.addEventListener("click", (event) => event.target.closest(".bk-leave") && dialog.close());
  dialog.addEventListener("close", () => {
    press("leave");
    listening.abort();
    dialog.remove();
  });

  document.body.append(dialog);
  dialog.showModal();
  screen.focus();
  fill();
  return dialog;
}

/** Put a view into its slot, unless another view of the same part has. Returns how to end it. */
export function project({ id, slot, title }, mount) {
  const dialog = document.getElementById(id) ?? makeProjector(id);
  const el = dialog.querySelector(`[data-slot="${slot}"]`);
  if (el.hasChildNodes()) return () => {};
  dialog.ariaLabel = title;
  dialog.addEventListener("close", mount(el));
  return () => dialog.close();
}

/** Shrink the clauses until they fit, but no further than a classroom can read. */
export function fitClauses(pane) {
  const clauses = pane.querySelector(".bk-projector .bk-current");
  for (let size = 100; clauses && size >= 60; size -= 5) {
    clauses.style.fontSize = `${size}%`;
    if (clauses.scrollHeight <= clauses.clientHeight) break;
  }
}
