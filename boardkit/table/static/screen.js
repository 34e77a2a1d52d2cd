// Shows a Screen's frames in an element, under any carrier. A carrier has four functions:
//
//   send(message, buffers)  takes a message to the Screen's `act`
//   onFrame(listener)       calls it now and with each later frame, and returns how to stop
//   onFile(listener)        calls it with each file that an action hands back, and returns the same
//   onPresence(listener)    calls it with false when Python has gone, and true when it is back

import { download } from "./pane.js";
import { makePart } from "./part.js";
import { project } from "./projector.js";

const NARROW = 560; // Pixels. Below this, the wide board's writing is too small to read.

export const layoutFor = (width) => (width < NARROW ? "tall" : "wide");

function stopAll(stops) {
  for (const stop of stops) stop();
}

/** Show the part of that name in `el`, and return how to stop. */
function showPart(carrier, name, el) {
  const { draw, showPresence } = makePart(el, carrier.send);
  const stops = [carrier.onFrame((frame) => draw(frame[name])), carrier.onPresence(showPresence)];
  return () => stopAll(stops);
}

/** Ask for the layout that suits the room in `root`, whenever that changes. Returns how to stop. */
function followRoom(carrier, root) {
  let asked;
  const observer = new ResizeObserver(([{ contentRect }]) => {
    const layout = layoutFor(contentRect.width);
    if (!contentRect.width || layout === asked) return;
    asked = layout;
    const shown = root.querySelector("[data-layout]").dataset.layout;
    if (layout !== shown) carrier.send({ act: "layout", arg: layout });
  });
  observer.observe(root);
  return () => observer.disconnect();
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

/** Show these parts of the carrier's Screen inside `el`, and return how to stop. */
export function showScreen(carrier, el, names) {
  const root = el.appendChild(document.createElement("div"));
  const holder = root.appendChild(document.createElement("div"));
  root.className = "bk-screen";
  holder.classList.toggle("bk-table", names.length > 1);

  const stops = [carrier.onFile(download)];
  for (const name of names) {
    const part = holder.appendChild(document.createElement("div"));
    part.dataset.part = name;
    stops.push(showPart(carrier, name, part), followProjector(carrier, name));
  }
  if (names.includes("board") || names.includes("card")) stops.push(followRoom(carrier, root));
  return () => {
    stopAll(stops);
    root.remove();
  };
}
