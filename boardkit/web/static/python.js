// Putting a site's Python into Pyodide. site/pack.py describes the pack.

export function install(pyodide, pack) {
  const given = pyodide.toPy(pack);
  const whole = pyodide.pyimport("lzma").decompress(given);
  const bytes = whole.toJs();
  given.destroy();
  whole.destroy();
  let place = bytes.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, place)))) {
    pyodide.FS.mkdirTree(`/site/${name}`.replace(/\/[^/]*$/, ""));
    pyodide.FS.writeFile(`/site/${name}`, bytes.subarray(place, place + size), { canOwn: true });
    place += size;
  }
  pyodide.runPython('import sys; sys.path += ["/site/kit", "/site/libraries"]');
}
