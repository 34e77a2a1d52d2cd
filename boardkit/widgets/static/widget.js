// One part of a Table: a board if Python sends one, and HTML. part.py joins these files.

const isInUse = (el) => Boolean(el.closest(".bk-table")?.matches(":hover, :focus-within"));

function render({ model, el }) {
  const view = Math.random().toString(36).slice(2);
  const stage = Object.assign(document.createElement("div"), { className: "bk-stage", tabIndex: -1 });
  const pane = Object.assign(document.createElement("div"), { className: "bk-pane" });
  el.classList.add("bk-part");
  el.dataset.lmSuppressShortcuts = "true";
  el.append(stage, pane);

  let shown = {};
  let lastScene;
  let picture = parsed("");
  const send = (message, buffers) => model.send({ ...message, view, stamp: shown.stamp }, undefined, buffers);
  const showHtml = makePane(pane, send);
  const offer = makePicker(stage, send);

  function draw() {
    const frame = model.get("frame");
    const isNewPicture = frame.svg !== shown.svg || frame.stamp !== shown.stamp;
    const hadFocus = el.contains(document.activeElement);
    const before = frame.svg !== shown.svg && Math.abs(frame.step - shown.step) <= 4 && placesIn(stage);
    if (frame.svg !== shown.svg) {
      const fresh = parsed(frame.svg ?? "");
      // The label changes with every move, and would make the whole picture count as new.
      const label = fresh.firstElementChild?.getAttribute("aria-label");
      fresh.firstElementChild?.removeAttribute("aria-label");
      patch(stage, picture, fresh);
      if (label) stage.firstElementChild.setAttribute("aria-label", label);
      picture = fresh;
    }
    offer(frame.gestures ?? [], isNewPicture);
    const panelHeight = () => pane.querySelector(".bk-panel")?.offsetHeight ?? 0;
    const heightBefore = panelHeight();
    if (frame.html !== shown.html) showHtml(frame.html);
    const hasGrown = panelHeight() > heightBefore && el.matches(":hover");
    // What a press here, or on another part of this Table, has called up must come into sight.
    const scene = frame.place ?? pane.querySelector(".bk-panel")?.dataset.name;
    const isCalledUp = scene !== lastScene && scene !== undefined && shown.html !== undefined;
    if (hasGrown || (isCalledUp && isInUse(el))) el.scrollIntoView({ block: "nearest" });
    lastScene = scene;
    if (before) glide(stage, before);
    if (hadFocus && !el.contains(document.activeElement)) {
      (frame.svg ? stage : pane.querySelector(".bk-panel"))?.focus({ preventScroll: true });
    }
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
  };
}

export default { render };
