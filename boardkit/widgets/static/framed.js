// Shows a page in a frame that fits a notebook at 1280×720.

function render({ model, el }) {
  const frame = Object.assign(document.createElement("iframe"), {
    src: model.get("address"),
    title: model.get("title"),
    allow: "fullscreen",
  });
  frame.style.cssText = "box-sizing: border-box; width: 100%; height: max(540px, 100vh - 220px); border: 1px solid #7a8ca3; border-radius: 10px";
  el.append(frame);
}

export default { render };
