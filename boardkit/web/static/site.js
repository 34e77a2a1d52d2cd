// The carrier of `boardkit site`: Python runs in a worker of this page.

import { layoutFor } from "../../table/static/screen.js";
import { startPage } from "./page.js";

const waiting = document.querySelector(".bk-waiting");
const [progress, still, lessons] = ["progress", ".bk-still", ".bk-lessons"].map((part) => waiting.querySelector(part));
const plan = { ...JSON.parse(still.dataset.plan), home: new URL(".", location.href).href };

let worker;
const page = startPage((text) => worker?.postMessage({ text }));

function showStill() {
  const asked = (key) => new URLSearchParams(location.search).get(key)?.toLowerCase() ?? "";
  const name = plan.exercises[asked("exercise")] ?? (asked("exercise").split(".")[0] || asked("game"));
  const file = `${Math.max(plan.games.indexOf(name), 0)}-${layoutFor(document.documentElement.clientWidth)}.svg`;
  still.append(Object.assign(new Image(), { src: `${plan.build}/stills/${file}`, alt: "" }));
}

function linkToLessons() {
  const words = lessons?.querySelector(".bk-spoken");
  if (!words) return;
  lessons.querySelector("a").replaceChildren(words);
  document.querySelector(".bk-tongues")?.after(lessons);
}

/** In mid-match, the Table says that Python is gone, and a press starts it again. */
function fail(cause) {
  worker?.terminate();
  worker = null;
  waiting.classList.add("bk-failed");
  waiting.querySelector(".bk-cause").textContent = cause ?? "";
  page.lost();
}

/** Browsers allow a service worker only over HTTPS and on localhost. */
async function answerOffline() {
  if (!navigator.serviceWorker) return;
  await navigator.serviceWorker.register("service-worker.js");
  await navigator.serviceWorker.ready;
  document.documentElement.dataset.offline = "ready";
}

async function hear({ data }) {
  if ("progress" in data) progress.value = data.progress;
  if (data.hasStarted) page.arrived();
  if (data.isStored) answerOffline().catch(console.warn);
  if (data.failure) fail(data.failure);
  if (!data.text) return;
  const isFirst = waiting.isConnected;
  await page.hear(data.text);
  if (isFirst) linkToLessons();
}

function start() {
  if (worker) return;
  waiting.classList.remove("bk-failed");
  try {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = hear;
    worker.onerror = (error) => fail(error.message);
    worker.postMessage({ plan });
  } catch (error) {
    fail(error.message);
  }
}

start();
showStill();
addEventListener("online", start);
for (const sign of ["pointerdown", "keydown"]) addEventListener(sign, () => waiting.isConnected || start());
