// Shapes with a data-key glide from where they were in the last picture.

const GLIDE = { duration: 320, easing: "ease-out" };

/** The centre of each keyed shape, relative to the stage, which may itself have scrolled. */
export function placesIn(stage) {
  const origin = stage.getBoundingClientRect();
  const places = new Map();
  for (const shape of stage.querySelectorAll("[data-key]")) {
    const { x, y, width, height } = shape.getBoundingClientRect();
    places.set(shape.dataset.key, { shape, x: x + width / 2 - origin.x, y: y + height / 2 - origin.y });
  }
  return places;
}

export function glide(stage, before) {
  if (!before.size || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const flights = [];
  for (const [key, { shape, x, y }] of placesIn(stage)) {
    const from = before.get(key) ?? before.get(shape.dataset.source);
    if (!from) flights.push([shape, { opacity: [0, 1] }]);
    else if (Math.hypot(from.x - x, from.y - y) > 4) {
      const { a, b, c, d } = shape.parentNode.getScreenCTM().inverse();
      const [dx, dy] = [from.x - x, from.y - y];
      flights.push([shape, { translate: [`${a * dx + c * dy}px ${b * dx + d * dy}px`, "0 0"] }]);
    }
  }
  for (const [shape, frames] of flights) shape.animate(frames, GLIDE);
}
