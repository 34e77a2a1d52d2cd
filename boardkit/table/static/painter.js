// Shows a board's SVG by changing only what differs from the last one. The two are compared as text,
// so the browser parses, lays out and paints only the shapes that are new.

const TAG = /<(\/?)[^>]*?(\/?)>/g; // Python escapes every < and > that is not a tag's own.
const LABEL = / aria-label="([^"]*)"/;

/** The elements in `svg`, each with its `opening` tag, its whole `text` and its `children`. */
function outline(svg) {
  const open = [{ children: [] }];
  let end = 0;
  for (const { 0: tag, 1: closes, 2: isEmpty, index } of svg.matchAll(TAG)) {
    open.at(-1).hasWords ||= index > end;
    end = index + tag.length;
    if (!closes) {
      const shape = { opening: tag, start: index, children: [] };
      open.at(-1).children.push(shape);
      open.push(shape);
    }
    if (closes || isEmpty) {
      const shape = open.pop();
      shape.text = svg.slice(shape.start, end);
    }
  }
  return open[0].children;
}

function groupedBy(key, shapes) {
  const groups = new Map();
  for (const shape of shapes) groups.set(shape[key], [...(groups.get(shape[key]) ?? []), shape]);
  return groups;
}

/** Turn the children of `parent`, which were made from `olds`, into `news`. */
function patch(parent, olds, news) {
  for (const [place, node] of [...parent.children].entries()) olds[place].node = node;
  const same = groupedBy("text", olds);
  const twins = news.map((shape) => same.get(shape.text)?.shift());
  const kept = new Set(twins);
  const alike = groupedBy("opening", olds.filter((old) => !kept.has(old) && !old.hasWords));
  const kin = news.map((shape, place) => twins[place] ?? (shape.hasWords ? null : alike.get(shape.opening)?.shift()));
  for (const old of kin) kept.add(old);
  for (const old of olds) if (!kept.has(old)) old.node.remove();

  let next = parent.firstElementChild;
  let unmade = "";
  function make() {
    if (unmade) (next ?? parent).insertAdjacentHTML(next ? "beforebegin" : "beforeend", unmade);
    unmade = "";
  }
  for (const [place, shape] of news.entries()) {
    const old = kin[place];
    if (!old) {
      unmade += shape.text;
      continue;
    }
    make();
    if (old.node === next) next = next.nextElementSibling;
    else parent.insertBefore(old.node, next);
    if (!twins[place]) patch(old.node, old.children, shape.children);
  }
  make();
}

/** Returns a function that shows an SVG's text on the stage, or with no text clears it. */
export function makePainter(stage) {
  let shown = [];
  return (svg) => {
    // The label changes with every move, and would make the whole picture count as new.
    const head = svg.slice(0, svg.indexOf(">"));
    const fresh = outline(head.replace(LABEL, "") + svg.slice(head.length));
    patch(stage, shown, fresh);
    shown = fresh;
    const label = Object.assign(document.createElement("textarea"), { innerHTML: head.match(LABEL)?.[1] ?? "" });
    if (label.value) stage.firstElementChild.setAttribute("aria-label", label.value);
  };
}
