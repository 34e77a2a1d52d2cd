// Shows a Screen's frames in an element, under any carrier. A carrier has three functions:
//
//   send(message, buffers)  takes a message to the Screen's `act`
//   onFrame(listener)       calls it now and with each later frame, and returns how to stop
//   onFile(listener)        calls it with each file that an action hands back, and returns the same

import { download } from "./pane.js";
import { makePart } from "./part.js";
import { project } from "./projector.js";

/** Show the part of that name in `el`, and return how to stop. */
function showPart(carrier, name, el) {
  const draw = makePart(el, carrier.send);
  return carrier.onFrame((frame) => draw(frame[name]));
}

/** Show that part on the projector too, whenever its frame asks. Returns how to stop. */
function followProjector(carrier, name) {
  let projected;
  let end = () => {};
  const stop = carrier.onFrame((frame) => {
    const { projector } = frame[name];
    if (projector?.id === projected) return;
    projected = projector?.id;
    end();
    end = projector ? project(projector, (slot) => showPart(carrier, name, slot)) : () => {};
  });
  return () => {
    stop();
    end();
  };
}

/** Show every part of the carrier's Screen inside `el`, and return how to stop. */
export function showScreen(carrier, el) {
  const root = el.appendChild(document.createElement("div"));
  let names;
  carrier.onFrame((frame) => {
    names = Object.keys(frame);
  })();
  root.className = names.length > 1 ? "bk-screen bk-table" : "bk-screen";

  const stops = [carrier.onFile(download)];
  for (const name of names) {
    const part = root.appendChild(document.createElement("div"));
    part.dataset.part = name;
    stops.push(showPart(carrier, name, part), followProjector(carrier, name));
  }
  return () => {
    for (const stop of stops) stop();
    root.remove();
  };
}
