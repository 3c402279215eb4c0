// The page's end of the worker that does the slow work. Tasks and results are pickles.
//
// The page's data folder is the true one. The worker's copy is brought up to date before each
// task, and whatever a task writes comes back with its next result.

/** How long a cancelled task may run on, in milliseconds: about what a new worker takes to start. */
const PATIENCE = 3000;

/** Fetches the worker's scripts with the rest, so that a connection lost later does no harm. */
export function loadWorker() {
  const worker = createWorker();
  return new Promise((resolve, reject) => {
    worker.onmessage = () => resolve(worker);
    const file = "worker.js";
    const message = sentence("{file} did not arrive whole. Check your connection.", { file });
    worker.onerror = () => reject(new Error(message));
  });
}

function createWorker() {
  const name = JSON.stringify({ maxTouchPoints: navigator.maxTouchPoints }); // For touch-points.js.
  return new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
}

export class Tasks {
  #loaded;
  #parts;
  #folder;
  #onChanges;
  #worker = null;
  #stalePaths = new Set();
  #messages = [];
  #busy = false;
  #hasAnswered = false;
  #deadline;

  constructor(worker, parts, folder, onChanges) {
    this.#loaded = worker;
    this.#parts = parts;
    this.#folder = folder;
    this.#onChanges = onChanges;
  }

  /** Starts the worker's Python, which takes as long as the page did. */
  open() {
    if (this.#worker) return;
    [this.#worker, this.#loaded] = [this.#loaded ?? createWorker(), null];
    this.#worker.onmessage = ({ data }) => data && this.#accept(data);
    this.#worker.onerror = (event) => this.#fail(event.message ?? "The worker could not start.");
    this.#worker.postMessage({ parts: this.#parts });
    this.#stalePaths = new Set(this.#folder.paths());
  }

  /** Passes on what the page's own Python has written. */
  flush() {
    const changes = this.#folder.takeChanges();
    for (const path of changes.keys()) this.#stalePaths.add(path);
    this.#onChanges(changes);
  }

  start(task) {
    this.open();
    this.flush();
    [this.#busy, this.#hasAnswered] = [true, false];
    this.#worker.postMessage({ task: task.toJs(), changes: this.#folder.read(this.#stalePaths) });
    this.#stalePaths.clear();
  }

  interrupt() {
    this.#worker?.postMessage({ interrupt: true });
    // It is heard only between two results, and Think harder can leave minutes between them.
    // Before the first the worker may still be starting, and a new one would be no quicker.
    if (this.#busy && this.#hasAnswered) this.#deadline = setTimeout(() => this.#fail(""), PATIENCE);
  }

  /** A pickle, or a string that says why the worker was lost (empty if on purpose), or undefined. */
  receive() {
    return this.#messages.shift();
  }

  close() {
    clearTimeout(this.#deadline);
    this.#worker?.terminate();
    this.#worker = null;
  }

  #accept({ message, changes, last }) {
    // The task has not seen what the page wrote meanwhile, and must not undo it.
    for (const path of this.#stalePaths) changes.delete(path);
    this.#folder.apply(changes);
    this.#onChanges(changes);
    this.#messages.push(message);
    [this.#busy, this.#hasAnswered] = [!last, true];
    if (last) clearTimeout(this.#deadline);
    if (!last) this.#worker?.postMessage({ next: true });
  }

  #fail(reason) {
    this.close();
    if (this.#busy) this.#messages.push(reason);
    this.#busy = false;
  }
}
