// anywidget 0.11 gives a part's script two seconds to load. On a slow or busy machine a part can
// miss that. It is then drawn once, and every later message from Python is dropped.

/** ipywidgets' own model, which anywidget hides. Setting what is there already changes nothing. */
export const ownModel = (model) => model.set("frame", model.get("frame"));

/** If this part loaded too late, pass messages straight to ipywidgets, and ask for what was lost. */
export function hearPython(model) {
  const widget = ownModel(model);
  const nothing = { content: { data: {} } };
  Promise.resolve(widget?._handle_comm_msg?.(nothing)).catch(() => {
    if (!widget.comm_live) return;
    const plain = Object.getPrototypeOf(Object.getPrototypeOf(widget));
    widget.comm.on_msg((message) => plain._handle_comm_msg.call(widget, message));
    widget.comm.send({ method: "request_state" }, {});
  });
}
