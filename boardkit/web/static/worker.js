// The site's worker: it starts Pyodide, and carries messages between the page and its Session.

import { downloadsFor } from "./downloads.js";
import { install } from "./python.js";

const SHARE_OF_DOWNLOADS = 0.6; // Of the progress bar. The rest is for starting Python.

let receive;
let afterFirstAnswer;

const fail = (error) => postMessage({ failure: String(error?.message ?? error).trim().split("\n").at(-1) });

async function moduleFrom(content) {
  return import(URL.createObjectURL(new Blob([await content], { type: "text/javascript" })));
}

/** Pyodide is handed what we have downloaded, so no host needs to know its kinds of file. */
async function startPyodide(indexURL, get) {
  const files = { "pyodide.asm.wasm": get("pyodide.asm.wasm"), "python_stdlib.zip": get("python_stdlib.zip") };
  const [{ loadPyodide }, { default: createPyodideModule }, lockFileContents] = await Promise.all([
    moduleFrom(get("pyodide.mjs")),
    moduleFrom(get("pyodide.asm.mjs")),
    get("pyodide-lock.json").then((lock) => lock.text()),
    files["python_stdlib.zip"],
    // Pyodide would wait for ever on a file that is not WebAssembly.
    files["pyodide.asm.wasm"].then(async (file) => {
      if ((await file.slice(0, 4).text()) !== "\0asm") throw new Error(`${indexURL}pyodide.asm.wasm is damaged.`);
    }),
  ]);
  const usualFetch = globalThis.fetch;
  globalThis.fetch = async (address, options) => {
    const file = files[String(address).replace(indexURL, "")];
    if (!file) return usualFetch(address, options);
    return new Response(await file, { headers: { "Content-Type": "application/wasm" } });
  };
  try {
    return await loadPyodide({ indexURL, createPyodideModule, lockFileContents });
  } finally {
    globalThis.fetch = usualFetch;
  }
}

async function start(plan) {
  let bytes = 0;
  const downloads = await downloadsFor(plan.home, (count) => {
    bytes += count;
    postMessage({ progress: SHARE_OF_DOWNLOADS * Math.min(bytes / plan.bytes, 1) });
  });
  const inBuild = (name) => new URL(`${plan.build}/${name}`, plan.home).href;
  const runtime = new URL(plan.runtime, plan.home).href;
  // The site's own copy of Pyodide has the same address whatever its version.
  const version = runtime.includes(plan.version) ? "" : `?${plan.version}`;
  const [pyodide, pack] = await Promise.all([
    startPyodide(runtime, (name) => downloads.get(runtime + name + version)),
    downloads.get(inBuild("python.pack")).then((file) => file.arrayBuffer()),
  ]);
  postMessage({ progress: 0.85 });
  pyodide._api.on_fatal = fail;
  install(pyodide, new Uint8Array(pack));
  pyodide.runPython("import gc; gc.disable()");
  receive = pyodide.pyimport("boardkit.web.site.in_browser").start(plan.course, (text) => postMessage({ text }));
  afterFirstAnswer = () => downloads.keep(plan.build, plan.files.map(inBuild));
  postMessage({ progress: 0.95, hasStarted: true });
}

globalThis.onmessage = ({ data: { plan, text } }) => {
  if (plan) return start(plan).catch(fail);
  try {
    receive(text);
  } catch (error) {
    console.error(error);
    return fail(error);
  }
  afterFirstAnswer?.().then((isStored) => postMessage({ isStored }), console.warn);
  afterFirstAnswer = null;
};
