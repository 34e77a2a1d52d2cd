// The carrier for Jupyter: frames come as a widget's state, and messages go over its comm.

import { showScreen } from "../../table/static/screen.js";
import { hearPython, ownModel } from "./latecomer.js";
import { watchKernel } from "./presence.js";

function carrierOf(model) {
  // Every view of a widget hears every answer, so a file names the view that asked for it.
  const view = Math.random().toString(36).slice(2);
  function listen(event, listener) {
    model.on(event, listener);
    return () => model.off(event, listener);
  }
  return {
    send: (message, buffers) => model.send({ ...message, view }, undefined, buffers),
    onFrame(listener) {
      listener(model.get("frame"));
      return listen("change:frame", () => listener(model.get("frame")));
    },
    onFile: (listener) => listen("msg:custom", (file) => file.view === view && listener(file)),
    onPresence: (listener) => watchKernel(model, listener),
  };
}

/** JupyterLab leaves a key alone only if the very element with the focus has this mark. */
function keepKey({ target }) {
  if (target.closest?.(".bk-part")) target.dataset.lmSuppressShortcuts = "true";
}

function render({ model, el }) {
  const keys = new AbortController();
  addEventListener("keydown", (event) => keepKey(event), { capture: true, signal: keys.signal });
  const stop = showScreen(carrierOf(model), el, Object.keys(model.get("frame")));
  return () => {
    keys.abort();
    stop();
  };
}

function initialize({ model }) {
  hearPython(model);
  // Or each view would try to report its removal to a widget that Python has closed.
  const widget = ownModel(model);
  widget?.once?.("comm:close", () => {
    widget.comm_live = false;
  });
}

export default { initialize, render };
