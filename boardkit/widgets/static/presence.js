// Is the kernel behind a widget still there? One that is busy with a cell is.

import { ownModel } from "./latecomer.js";

const ENDED = ["dead", "restarting", "autorestarting", "terminating"];
const EVERY = 500; // Milliseconds between looks.
const PATIENCE = 6; // So many looks with no connection are more than a hiccup.

/** Call `listener` with each change, and return how to stop. */
export function watchKernel(model, listener) {
  const widget = ownModel(model);
  let missed = 0;
  let wasThere = true;

  function look() {
    // A front end that shows no kernel, such as VS Code, leaves it undefined.
    const kernel = model.widget_manager?.kernel;
    const hasEnded = kernel === null || kernel?.isDisposed || ENDED.includes(kernel?.status);
    missed = (kernel?.connectionStatus ?? "connected") === "connected" ? 0 : missed + 1;
    const isThere = widget?.comm_live !== false && !hasEnded && missed < PATIENCE;
    if (isThere !== wasThere) listener(isThere);
    wasThere = isThere;
  }

  const timer = setInterval(look, EVERY);
  return () => clearInterval(timer);
}
