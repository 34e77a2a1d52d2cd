// Update the page to match new HTML in place, so that focus, scrolling and typing survive.

const lastSent = new WeakMap();

/** Set a property only when Python changes it; until then the reader's own value stands. */
function follow(element, property, sent) {
  const known = lastSent.get(element);
  if (known !== undefined && known !== sent && !element.matches("[type=range]:active")) {
    element[property] = sent;
  }
  lastSent.set(element, sent);
}

function followReaderState(old, fresh) {
  if (old.matches("[type=checkbox]")) follow(old, "checked", fresh.hasAttribute("checked"));
  else if (old.matches("input:not([type=file])")) follow(old, "value", fresh.getAttribute("value") ?? "");
  else if (old.matches("textarea")) follow(old, "value", fresh.textContent);
  else if (old.matches("select")) follow(old, "value", fresh.querySelector("[selected]")?.value ?? "");
  else if (old.matches("details")) follow(old, "open", fresh.hasAttribute("open"));
}

function isSameThing(old, fresh) {
  if (old.nodeName !== fresh.nodeName) return false;
  const identity = ["name", "type", "data-name"];
  return !(old instanceof Element) || identity.every((a) => old.getAttribute(a) === fresh.getAttribute(a));
}

function adopt(fresh) {
  if (fresh instanceof Element) {
    for (const element of [fresh, ...fresh.querySelectorAll("input, textarea, select, details")]) {
      followReaderState(element, element);
    }
  }
  return fresh;
}

export function morph(parent, freshParent) {
  const olds = [...parent.childNodes];
  const freshes = [...freshParent.childNodes];
  freshes.forEach((fresh, index) => {
    const old = olds[index];
    if (!old) return parent.append(adopt(fresh));
    if (!isSameThing(old, fresh)) return old.replaceWith(adopt(fresh));
    if (!(old instanceof Element)) return void (old.data !== fresh.data && (old.data = fresh.data));
    for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
      const value = fresh.getAttribute(name);
      if (name === "open" || value === old.getAttribute(name)) continue;
      if (value === null) old.removeAttribute(name);
      else old.setAttribute(name, value);
    }
    const sent = old.matches("select, textarea") ? fresh.cloneNode(true) : fresh;
    morph(old, fresh);
    followReaderState(old, sent);
  });
  olds.slice(freshes.length).forEach((old) => old.remove());
}

/** Turn `live`, which was made from `old`, into `fresh`. Shapes that are the same stay in place,
 * which saves the browser most of the work of laying out and painting a board. */
export function patch(live, old, fresh) {
  const [lives, olds, freshes] = [live, old, fresh].map((parent) => [...parent.childNodes]);
  const paired = Math.min(olds.length, freshes.length);
  let tail = 0;
  while (tail < paired && olds.at(-1 - tail).isEqualNode(freshes.at(-1 - tail))) tail += 1;
  const after = tail ? lives.at(-tail) : null;
  freshes.slice(0, freshes.length - tail).forEach((node, index) => {
    if (index >= paired - tail) return void live.insertBefore(node.cloneNode(true), after);
    if (olds[index].isEqualNode(node)) return;
    if (olds[index].cloneNode().isEqualNode(node.cloneNode())) patch(lives[index], olds[index], node);
    else lives[index].replaceWith(node.cloneNode(true));
  });
  lives.slice(paired - tail, olds.length - tail).forEach((node) => node.remove());
}

export function parsed(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}
