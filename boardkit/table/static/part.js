// One part of a Table: a board if Python sends one, and HTML.

import { makeAccountKeeper } from "./account.js";
import { makeFocusKeeper } from "./focus.js";
import { glide, placesIn } from "./motion.js";
import { makePainter } from "./painter.js";
import { makePane } from "./pane.js";
import { makePicker } from "./picking.js";
import { fitClauses } from "./projector.js";

const ANSWERS = ".bk-caption .bk-alert, .bk-verdict";
const LONGEST_GLIDE = 4; // In steps of the match. After a longer jump, shapes just appear.

/** Bring a panel that has just been called up into sight, with its board if there is room. */
function reveal(el, panel) {
  const table = el.closest(".bk-table");
  if (!table?.matches(":hover, :focus-within")) return;
  for (const part of [table, panel]) part?.scrollIntoView({ block: "nearest" });
}

/** Bring the board into sight from its top, or from lower down if its first mark needs that. */
function revealBoard(el) {
  const stage = el.closest(".bk-table")?.querySelector('[data-part="board"] .bk-stage');
  if (!stage) return;
  stage.scrollIntoView({ block: "start" });
  const top = (shape) => shape.getBoundingClientRect().top;
  const marks = [...stage.querySelectorAll("[data-better]")].sort((a, b) => top(a) - top(b));
  marks[0]?.scrollIntoView({ block: "nearest" });
}

/** Make `el` a part whose messages go to `send`. It shows frames, and whether Python is there. */
export function makePart(el, send) {
  const stage = Object.assign(document.createElement("div"), { className: "bk-stage", tabIndex: -1 });
  const pane = Object.assign(document.createElement("div"), { className: "bk-pane" });
  el.classList.add("bk-part", "mathjax_ignore");
  const gone = Object.assign(document.createElement("div"), { className: "bk-gone", role: "alert", hidden: true });
  el.append(stage, pane, gone);

  let shown = {};
  let lastScene;
  let awaitsBoard = false; // On a phone, a tap on a mistake closes the review to show the board.
  const sendStamped = (message, buffers) => send({ ...message, stamp: shown.stamp }, buffers);
  const showHtml = makePane(pane, sendStamped);
  const offer = makePicker(stage, sendStamped, () => !!pane.querySelector(".bk-alert, .bk-remark:not([hidden])"));
  const keepAccount = makeAccountKeeper(el);
  pane.addEventListener("click", ({ target }) => {
    if (target.matches(".bk-put-down")) stage.dispatchEvent(new Event("put-down"));
    awaitsBoard = !!target.closest('[data-act="review.show"]');
  });
  const keepFocus = makeFocusKeeper(el, stage);
  const paint = makePainter(stage);

  function draw(frame) {
    if (frame.lang !== shown.lang) el.lang = frame.lang; // Setting it lays every text out again.
    el.dataset.layout = frame.layout;
    const isRepainted = frame.svg !== shown.svg;
    const isNewPicture = isRepainted || frame.stamp !== shown.stamp;
    const focused = el.contains(document.activeElement) && document.activeElement;
    const before = isRepainted && Math.abs(frame.step - shown.step) <= LONGEST_GLIDE && placesIn(stage);
    if (isRepainted) paint(frame.svg ?? "");
    offer(frame.gestures ?? [], isNewPicture);
    const answered = pane.querySelector(ANSWERS)?.textContent;
    if (frame.html !== shown.html) showHtml(frame.html);
    // A refusal below the edge of the window would make the click look dead.
    const answer = pane.querySelector(ANSWERS);
    if (focused && answer?.textContent && answer.textContent !== answered) {
      answer.scrollIntoView({ block: "nearest" });
    }
    fitClauses(pane);
    const panel = pane.querySelector(".bk-panel");
    const scene = frame.place ?? panel?.dataset.name;
    if (scene !== lastScene && scene !== undefined && shown.html !== undefined) reveal(el, panel);
    lastScene = scene;
    if (awaitsBoard && !panel) {
      awaitsBoard = false;
      revealBoard(el);
    }
    if (before) glide(stage, before);
    if (focused) keepFocus(focused, isNewPicture);
    stage.dataset.stamp = frame.stamp ?? "";
    stage.dataset.busy = frame.busy ?? false;
    keepAccount(!!frame.busy);
    shown = frame;
  }

  /** The last frame has brought the words for this, since Python can no longer be asked. */
  function showPresence(isThere) {
    stage.inert = pane.inert = !isThere;
    gone.textContent = isThere ? "" : shown.gone;
    gone.hidden = isThere;
  }

  return { draw, showPresence };
}
