// Steps through the match. The log holds every step's words, and the film every step's board.

const find = (selector) => document.querySelector(selector);
const { shapes, boards } = JSON.parse(find("#bk-film").textContent);
const entries = [...document.querySelectorAll("#bk-log li")];
const noted = entries.flatMap((entry, at) => ("noted" in entry.dataset ? [at] : []));
const [slider, last] = [find("nav input"), entries.length - 1];
let step = 0;

function unroll(number) {
  const shape = shapes[number];
  return typeof shape === "string" ? shape : shape.map(unroll).join("");
}

const targets = {
  first: () => 0,
  back: () => Math.max(step - 1, 0),
  forward: () => Math.min(step + 1, last),
  last: () => last,
  note: () => noted.find((at) => at > step) ?? noted[0],
};
// A clicker sends the page keys.
const keys = { Home: "first", ArrowLeft: "back", PageUp: "back", ArrowRight: "forward", PageDown: "forward", End: "last" };

function show(wanted) {
  step = wanted;
  const entry = entries[step];
  find("#bk-board").innerHTML = unroll(boards[step]);
  find("#bk-step").textContent = slider.value = step;

  const status = Object.assign(document.createElement("b"), { textContent: entry.dataset.status });
  find("#bk-now").replaceChildren(entry.lastChild.cloneNode(true), status);
  const cited = new Set([...entry.querySelectorAll("[data-clause]")].map((line) => line.dataset.clause));
  const clauses = [...cited].flatMap((id) => document.getElementById(id)?.firstChild.cloneNode(true) ?? []);
  find("#bk-clauses div").replaceChildren(...clauses);
  find("#bk-clauses").scrollTop = 0;

  entries.forEach((other, at) => {
    other.classList.toggle("ahead", at > step);
    other.classList.toggle("now", at === step);
  });
  find("#bk-log").scrollTop = find("#bk-log").scrollHeight;
  for (const button of document.querySelectorAll("[data-go]")) {
    button.setAttribute("aria-disabled", targets[button.dataset.go]() === step);
  }
}

function followAddress() {
  if (/^#\d+$/.test(location.hash)) show(Math.min(Number(location.hash.slice(1)), last));
}

document.addEventListener("click", (event) => {
  const [button, number] = ["[data-go]", "#bk-log li > a"].map((s) => event.target.closest(s));
  if (button) show(targets[button.dataset.go]());
  if (number) {
    event.preventDefault();
    show(entries.indexOf(number.parentNode));
  }
});
document.addEventListener("keydown", (event) => {
  const isReadingRules = find(".replay").getBoundingClientRect().bottom < innerHeight / 2;
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey || isReadingRules) return;
  event.preventDefault();
  show(targets[keys[event.key]]());
});
slider.addEventListener("input", () => show(slider.valueAsNumber));
addEventListener("hashchange", followAddress);

// On paper, each step with a note gets its board.
addEventListener("beforeprint", () => {
  for (const at of noted.filter((at) => !entries[at].querySelector("figure"))) {
    entries[at].lastChild.insertAdjacentHTML("beforeend", `<figure>${unroll(boards[at])}</figure>`);
  }
});
addEventListener("afterprint", () => find("#bk-log").querySelectorAll("figure").forEach((f) => f.remove()));

document.body.classList.add("scripted");
find("[data-go=note]").hidden = !noted.length;
show(0);
followAddress();
