// Starts Pyodide with the game installed. The page has one, and its worker another.

import { DATA_PATH } from "./folder.js";
import { loadPyodide } from "./pyodide.js";

export async function startPython(parts) {
  // Pyodide would only log this failure, and wait for ever.
  if (!WebAssembly.validate(await parts.python.arrayBuffer())) {
    throw new Error(sentence("This browser is too old for it."));
  }
  const address = (part, type) => URL.createObjectURL(new Blob([part], { type }));
  const interpreter = address(parts.python, "application/wasm");
  const library = address(parts.library, "application/zip");
  const glue = address(parts.glue, "text/javascript");
  await import(glue);
  const pyodide = await loadPyodide({
    // Pyodide appends the interpreter's file name to this, where it is an idle fragment.
    indexURL: `${interpreter}#`,
    stdLibURL: library,
    lockFileContents: await parts.lock.text(),
    env: { PYGAME_HIDE_SUPPORT_PROMPT: "1", SDL_VIDEODRIVER: "dummy", TICTACTOE_HOME: DATA_PATH },
  });
  [interpreter, library, glue].forEach(URL.revokeObjectURL);
  await unpack(pyodide, parts.game);
  return pyodide;
}

export async function unpack(pyodide, archive) {
  pyodide.unpackArchive(await archive.arrayBuffer(), "zip");
}
