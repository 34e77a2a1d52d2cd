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
from zipimport import zipimporter

at_start = set(sys.modules)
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
        boardkit.load(name).start(1).svg(0, "es")
except Exception as error:
    fault = str(error) or repr(error)

# Pyodide's standard library is a zip of source. python.js takes what the kit needs of it from here.
Path("/site/standard").mkdir()
for name, module in list(sys.modules.items()):
    loader = getattr(module, "__loader__", None)
    if name not in at_start and isinstance(loader, zipimporter) and module.__spec__.name == name:
        Path("/tmp/module.py").write_text(loader.get_source(name), "utf-8")
        target = f"/site/standard/{name}{'.__init__' * loader.is_package(name)}.pyc"
        compile("/tmp/module.py", target, module.__file__, optimize=2, **options)
fault
`);
console.log(`Outcome: ${fault}`);
