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

export function parsed(html) {
  return Object.assign(document.createElement("template"), { innerHTML: html }).content;
}
