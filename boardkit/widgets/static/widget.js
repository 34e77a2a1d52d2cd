// One part of a Table: a board if Python sends one, and HTML. part.py joins these files.

/** Bring a panel that has just been called up into sight, with its board if there is room. */
function reveal(el, panel) {
  const table = el.closest(".bk-table");
  if (!table?.matches(":hover, :focus-within")) return;
  for (const part of [table, panel]) part?.scrollIntoView({ block: "nearest" });
}

const ANSWERS = ".bk-caption .bk-alert, .bk-verdict";

/** Show the model in `el`, and return how to stop. */
function mount(model, el) {
  const view = Math.random().toString(36).slice(2);
  const stage = Object.assign(document.createElement("div"), { className: "bk-stage", tabIndex: -1 });
  const pane = Object.assign(document.createElement("div"), { className: "bk-pane" });
  el.classList.add("bk-part", "mathjax_ignore");
  el.append(stage, pane);
  // JupyterLab heeds this mark only on the very element that has the focus.
  const keepKey = ({ target }) => el.contains(target) && (target.dataset.lmSuppressShortcuts = "true");
  addEventListener("keydown", keepKey, { capture: true });

  let shown = {};
  let lastScene;
  let picture = parsed("");
  const send = (message, buffers) => model.send({ ...message, view, stamp: shown.stamp }, undefined, buffers);
  const showHtml = makePane(pane, send);
  const offer = makePicker(stage, send);
  const keepFocus = makeFocusKeeper(el, stage);

  function drawPicture(svg) {
    const fresh = parsed(svg ?? "");
    // The label changes with every move, and would make the whole picture count as new.
    const label = fresh.firstElementChild?.getAttribute("aria-label");
    fresh.firstElementChild?.removeAttribute("aria-label");
    patch(stage, picture, fresh);
    if (label) stage.firstElementChild.setAttribute("aria-label", label);
    picture = fresh;
  }

  function draw() {
    const frame = model.get("frame");
    const isNewPicture = frame.svg !== shown.svg || frame.stamp !== shown.stamp;
    const focused = el.contains(document.activeElement) && document.activeElement;
    const before = frame.svg !== shown.svg && Math.abs(frame.step - shown.step) <= 4 && placesIn(stage);
    if (frame.svg !== shown.svg) drawPicture(frame.svg);
    offer(frame.gestures ?? [], isNewPicture);
    const answered = pane.querySelector(ANSWERS)?.textContent;
    if (frame.html !== shown.html) showHtml(frame.html);
    // A refusal below the edge of the window would make the click look dead.
    const answer = pane.querySelector(ANSWERS);
    if (focused && answer?.textContent && answer.textContent !== answered) answer.scrollIntoView({ block: "nearest" });
    fitClauses(pane);
    const panel = pane.querySelector(".bk-panel");
    const scene = frame.place ?? panel?.dataset.name;
    if (scene !== lastScene && scene !== undefined && shown.html !== undefined) reveal(el, panel);
    lastScene = scene;
    if (before) glide(stage, before);
    if (focused) keepFocus(focused, isNewPicture);
    stage.dataset.stamp = frame.stamp ?? "";
    stage.dataset.busy = frame.busy ?? false;
    shown = frame;
  }

  const receive = (message) => message.view === view && download(message);
  model.on("change:frame", draw);
  model.on("msg:custom", receive);
  draw();
  return () => {
    model.off("change:frame", draw);
    model.off("msg:custom", receive);
    removeEventListener("keydown", keepKey, { capture: true });
  };
}

function render({ model, el }) {
  let projected;
  let endProjection = () => {};

  function follow() {
    const { projector } = model.get("frame");
    if (projector?.id === projected) return;
    projected = projector?.id;
    endProjection();
    endProjection = projector ? project(projector, (slot) => mount(model, slot)) : () => {};
  }

  const unmount = mount(model, el);
  model.on("change:frame", follow);
  follow();
  return () => {
    model.off("change:frame", follow);
    endProjection();
    unmount();
  };
}

export default { initialize: ({ model }) => hearPython(model), render };
