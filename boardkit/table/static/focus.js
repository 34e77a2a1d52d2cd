// The keyboard's place on a board: arrows go among the lit shapes, and a redraw does not lose it.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const litShapes = (stage) => [...stage.querySelectorAll(".bk-can")].filter((shape) => shape.getBoundingClientRect().width);

function centre(shape) {
  const { x, y, width, height } = shape.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** The nearest lit shape in that direction. One that is in line counts as nearer. */
function neighbour(stage, from, [dx, dy]) {
  if (!from.matches("[data-pick], [data-opens]")) return litShapes(stage)[0];
  const [x, y] = centre(from);
  const ways = litShapes(stage).map((shape) => {
    const [across, down] = [centre(shape)[0] - x, centre(shape)[1] - y];
    const ahead = across * dx + down * dy;
    return { shape, ahead, distance: ahead + 3 * Math.abs(across * dy + down * dx) };
  });
  return ways.filter((way) => way.ahead > 1).sort((a, b) => a.distance - b.distance)[0]?.shape;
}

export function makeFocusKeeper(el, stage) {
  let byKeyboard = false;
  const focus = (element) => element?.focus({ preventScroll: true });

  el.addEventListener("pointerdown", () => (byKeyboard = false));
  el.addEventListener("keydown", () => (byKeyboard = true), { capture: true });
  stage.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    focus(neighbour(stage, event.target, ARROWS[event.key]));
  });
  stage.addEventListener("picked", ({ detail: { focused, goesOn } }) => {
    if (byKeyboard && goesOn) focus(litShapes(stage)[0]);
    else if (stage.contains(focused) && focused.tabIndex < 0) focus(stage);
  });

  return function keepFocus(focused, isNewPicture) {
    const isLost = document.activeElement !== focused || (focused.dataset.pick && focused.tabIndex < 0);
    if (!stage.hasChildNodes()) return isLost && focus(el.querySelector(".bk-panel"));
    if (!isLost && !(focused === stage && isNewPicture)) return;
    // A rematch is not offered here: one Enter too many would leave the match that has just ended.
    focus((byKeyboard && (el.querySelector(".bk-curtain button") ?? litShapes(stage)[0])) || stage);
  };
}
