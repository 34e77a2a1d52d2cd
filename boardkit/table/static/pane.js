// A pane shows HTML from Python, and reports presses (data-act) and changes (data-change).

import { morph, parsed } from "./morph.js";

const STEPPERS = '.bk-timeline :is([data-act="back"], [data-act="forward"])';

function fieldsOf(element) {
  const fields = [...(element.closest("form")?.elements ?? [])].filter((field) => field.name);
  return Object.fromEntries(fields.map((f) => [f.name, f.type === "checkbox" ? f.checked : f.value]));
}

export function download({ name, text }) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

async function upload(field, send) {
  const [file] = field.files;
  if (!file) return;
  const tooLarge = file.size > Number(field.dataset.limit);
  const buffers = tooLarge ? [] : [await file.arrayBuffer()];
  send({ act: field.dataset.change, arg: file.name, form: { too_large: tooLarge } }, buffers);
  field.value = "";
}

async function copy(button) {
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
  } catch {
    // Only https and localhost have a clipboard API.
    button.closest(".bk-row").querySelector("input[readonly]").select();
    if (!document.execCommand("copy")) return;
  }
  button.textContent = button.dataset.copied;
}

export function makePane(element, send) {
  let sought = null;
  let waiting = null;

  /** A change that was held back must arrive before whatever is done next. */
  function flush() {
    const report = waiting;
    waiting = null;
    report?.();
  }
  element.addEventListener("focusout", flush);

  // A change brings buttons that could cover the field, so a number's arrows report when the mouse leaves.
  let stepping = false;
  element.addEventListener("pointerdown", ({ target, pointerType }) => {
    stepping = pointerType === "mouse" && target.matches("[type=number]");
  });
  for (const type of ["pointerout", "keydown"]) {
    element.addEventListener(type, () => {
      if (stepping) flush();
      stepping = false;
    });
  }

  element.addEventListener("click", (event) => {
    if (event.target.matches("[data-copy]")) return copy(event.target);
    const pressed = event.target.closest("[data-act]");
    // The second half of a double click would land on whatever the first half has brought.
    if (!pressed || (event.detail > 1 && !pressed.matches(STEPPERS))) return;
    flush();
    send({ act: pressed.dataset.act, arg: pressed.dataset.arg, form: fieldsOf(pressed) });
  });

  function changed(event) {
    const field = event.target;
    const act = field.closest("[data-change]")?.dataset.change;
    if (!act) return;
    if (field.type === "file") return void (event.type === "input" && upload(field, send));
    const report = () => send({ act, arg: field.value, form: fieldsOf(field) });
    if (!field.matches("[type=range], [type=number], input:not([type])")) {
      flush();
      return report();
    }
    // Dragging and typing make events faster than the kernel draws.
    if (!waiting && !stepping) setTimeout(flush, 60);
    waiting = report;
  }
  element.addEventListener("input", changed);

  element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("form input")) return;
    event.preventDefault();
    event.target.form.querySelector(event.target.closest("[data-change]") ? "[data-enter]" : "button")?.click();
  });
  element.addEventListener("submit", (event) => event.preventDefault());

  return function show(html) {
    morph(element, parsed(html));
    const target = element.querySelector("[data-sought]");
    if (target && target !== sought) {
      const panel = target.closest(".bk-panel");
      panel.scrollTop += target.getBoundingClientRect().top - panel.getBoundingClientRect().top - 70;
    }
    sought = target;
  };
}
