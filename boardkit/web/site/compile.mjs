// Run by pack.py under Node. Only the browser's own version of Python can write its bytecode.

import { pathToFileURL } from "node:url";

const [runtime, folder, course] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
// The columns that a traceback underlines would be a fifth of the bytecode.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/site", folder);
pyodide.globals.set("course", course);
const fault = pyodide.runPython(`
import sys
from pathlib import Path
from py_compile import PycInvalidationMode, compile

options = dict(invalidation_mode=PycInvalidationMode.UNCHECKED_HASH, quiet=2)
for file in list(Path("/site/libraries").rglob("*.py")):
    if compile(file, f"{file}c", optimize=2, **options):
        file.unlink()
# The page shows the source of the kit and its games, so that stays.
for file in list(Path("/site/kit").rglob("*.py")):
    compile(file, **options)

sys.path += ["/site/kit", "/site/libraries"]
fault = ""
try:
    import boardkit
    from boardkit.web.site.in_browser import course_at

    course_at(course)
    for name in boardkit.games():
        boardkit.load(name)
except Exception as error:
    fault = str(error) or repr(error)
fault
`);
console.log(`Outcome: ${fault}`);
