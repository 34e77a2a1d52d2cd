// Putting a site's Python into Pyodide. site/pack.py describes the pack.

const FIND_MODULES = `
import os, sys, zipfile
from importlib.util import spec_from_file_location

class CompiledAhead:
    """Modules of the standard library that site/compile.mjs has compiled."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        folder = os.path.join(os.path.dirname(zipfile.__path__[0]), *name.split("."))
        for ending, inside in ((".pyc", None), (".__init__.pyc", [folder])):
            if os.path.exists(file := f"/site/standard/{name}{ending}"):
                return spec_from_file_location(name, file, submodule_search_locations=inside)

sys.meta_path.insert(0, CompiledAhead)
sys.path += ["/site/kit", "/site/libraries"]
`;

export function install(pyodide, pack) {
  const given = pyodide.toPy(pack);
  const whole = pyodide.pyimport("lzma").decompress(given);
  const bytes = whole.toJs();
  given.destroy();
  whole.destroy();
  const folders = new Set();
  let place = bytes.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, place)))) {
    const folder = `/site/${name}`.replace(/\/[^/]*$/, "");
    if (!folders.has(folder)) pyodide.FS.mkdirTree(folder);
    folders.add(folder);
    pyodide.FS.writeFile(`/site/${name}`, bytes.subarray(place, place + size), { canOwn: true });
    place += size;
  }
  pyodide.runPython(FIND_MODULES);
}
