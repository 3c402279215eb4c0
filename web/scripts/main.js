// Loads the game, gives it the page's services, and drives its loop.

import { download } from "./download.js";
import { Folder } from "./folder.js";
import { Input } from "./input.js";
import { keepForOffline, switchToWaitingVersion } from "./offline.js";
import { startPython, unpack } from "./python.js";
import { Screen } from "./screen.js";
import { Network } from "./socket.js";
import { Sound } from "./sound.js";
import { Store } from "./store.js";
import { loadWorker, Tasks } from "./tasks.js";
import { Trail } from "./trail.js";
import { Transfer } from "./transfer.js";
import { Tree } from "./tree.js";

const DOWNLOADED = 0.8; // The share of the progress bar that the download fills.
const IDLE_AFTER_MS = 1000;
const IDLE_STEP_MS = 50;

function megabytes(bytes) {
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return (bytes / 1e6).toLocaleString(document.documentElement.lang, digits);
}

export async function start(cover, sizes) {
  await switchToWaitingVersion();
  const worker = await loadWorker();
  const parts = await download(sizes, (received, total) => {
    const [done, all] = [received, total].map(megabytes);
    const message = sentence("Loading: {done} of {all} MB", { done, all });
    cover.progress(DOWNLOADED * (received / total), message);
  });
  cover.progress(DOWNLOADED, sentence("Starting Python"));
  const pyodide = await startPython(parts);
  globalThis.pyodide = pyodide; // For the browser's console, and the tests.

  cover.progress(0.95, sentence("Setting up the board"));
  let running = true;
  const stop = (message, action) => {
    running = false;
    tasks.close();
    input.close();
    tree.close();
    network.close();
    cover.stop(message, action);
  };
  const canvas = document.querySelector("canvas");
  const input = new Input(canvas, pyodide.FS);
  const tree = new Tree(input);
  const network = new Network();
  const notify = (text) => input.push({ type: "notice", text });
  const store = new Store(notify, () =>
    stop(sentence("The game is open in another tab."), sentence("Play here")),
  );
  const folder = new Folder(pyodide.FS);
  const tasks = new Tasks(worker, parts, folder, (changes) => store.save(changes));
  folder.apply(await store.open());

  await unpack(pyodide, parts.pygame);
  const game = pyodide.pyimport("game.ui.app.browser").BrowserGame({
    network,
    screen: new Screen(canvas),
    sound: new Sound(pyodide.FS),
    store,
    tasks,
    trail: new Trail(
      (depth) => input.push({ type: "travel", depth }),
      (text) => input.push({ type: "link", text }),
    ),
    transfer: new Transfer(pyodide.FS, input),
    tree,
  });
  pyodide.globals.set("game", game);

  let steppedAt = 0;
  let drawnAt = 0;
  function step(now) {
    steppedAt = now;
    if (game.step(JSON.stringify(input.take()), now / 1000)) drawnAt = now;
    tasks.flush();
  }
  function frame(now) {
    if (!running) return;
    const idle = now - drawnAt > IDLE_AFTER_MS && now - steppedAt < IDLE_STEP_MS;
    try {
      if (input.poll() || !idle) step(now);
      requestAnimationFrame(frame);
    } catch (error) {
      console.error(error);
      const message = sentence("The game ran into an error of its own, and has stopped.");
      stop(message, sentence("Start again"));
    }
  }

  if (!running) return;
  step(performance.now());
  cover.lift();
  performance.mark("first frame");
  requestAnimationFrame(frame);
  tasks.open();
  keepForOffline(notify);
}
