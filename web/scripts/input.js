// Queues the page's input for the game's next step.

// Ctrl+V is left to the browser, which answers it with a paste event.
const GAME_SHORTCUTS = /^(z|y|c|Enter)$/i;
// Tab moves through the tree's elements, and on out of the page.
const BROWSER_KEYS = /^(Tab|F[2-9]|F\d\d)$/;
const WHEEL_NOTCH_PIXELS = 60;
const MOST_DROPPED_BYTES = 1e6; // Far more than the game accepts, so it still gets to refuse.

function captures(element, pointerId) {
  try {
    element.setPointerCapture(pointerId);
  } catch {
    return false; // There is no such pointer.
  }
  return element.hasPointerCapture(pointerId);
}

export class Input {
  /** When a real mouse button or finger was last lifted. */
  liftedAt = -Infinity;
  #queue = [];
  #listening = new AbortController();
  #wheel = 0;
  #hasPads = false;
  #pads = new Map();

  constructor(canvas, fileSystem) {
    const options = { signal: this.#listening.signal, passive: false };
    const on = (target, types, listener) => {
      for (const type of types.split(" ")) target.addEventListener(type, listener, options);
    };
    const main = canvas.parentElement; // It also holds the tree's elements, which cover the canvas.
    on(main, "pointerdown pointermove pointerup pointercancel pointerleave", (event) =>
      this.#point(event, canvas),
    );
    on(main, "wheel", (event) => this.#scroll(event));
    on(main, "contextmenu dragover drop", (event) => event.preventDefault());
    on(main, "drop", (event) => this.#drop(event.dataTransfer.files[0], fileSystem));
    const typing = () => document.querySelector("dialog").open;
    on(window, "keydown keyup", (event) => typing() || this.#key(event));
    on(window, "paste", ({ type, clipboardData }) => {
      const text = clipboardData.getData("text/plain").slice(0, MOST_DROPPED_BYTES);
      if (!typing()) this.push({ type, text });
    });
    on(window, "gamepadconnected", () => (this.#hasPads = true));
    on(window, "blur", ({ type }) => this.push({ type }));
    on(canvas, "contextrestored", ({ type }) => this.push({ type }));
  }

  push(event) {
    this.#queue.push(event);
  }

  /** Reads the controllers, which send no events, and says whether any input is waiting. */
  poll() {
    for (const pad of this.#hasPads ? navigator.getGamepads() : []) {
      if (pad?.mapping === "standard") this.#readPad(pad);
    }
    return this.#queue.length > 0;
  }

  take() {
    return this.#queue.splice(0);
  }

  close() {
    this.#listening.abort();
  }

  #point(event, canvas) {
    if (event.button > 0) return;
    const { type, pointerId, timeStamp } = event;
    // A screen reader's click may pose as a pointer, but only a real one can be captured.
    if (type === "pointerdown" && !captures(canvas, pointerId)) return;
    if (type === "pointerup" && event.target !== canvas) return;
    if (type === "pointerup") this.liftedAt = timeStamp;
    const { left, top } = canvas.getBoundingClientRect();
    const [x, y] = [event.clientX - left, event.clientY - top];
    this.push({ type, pointerId, timeStamp, x, y, touch: event.pointerType !== "mouse" });
  }

  #scroll(event) {
    if (event.ctrlKey) return; // That is the browser's zoom.
    event.preventDefault();
    this.#wheel += event.deltaY / WHEEL_NOTCH_PIXELS;
    const notches = Math.trunc(this.#wheel);
    this.#wheel -= notches;
    if (notches) this.push({ type: "wheel", notches });
  }

  #key(event) {
    const { type, key, code, shiftKey, altKey, ctrlKey, metaKey } = event;
    const isShortcut = ctrlKey || metaKey || altKey;
    const isBrowsers = isShortcut ? !GAME_SHORTCUTS.test(key) : BROWSER_KEYS.test(key);
    if (isBrowsers && type === "keydown") return;
    event.preventDefault();
    if (!event.repeat) this.push({ type, key, code, shiftKey, altKey, ctrlKey, metaKey });
  }

  async #drop(file, fileSystem) {
    if (!file) return;
    const path = `/tmp/${file.name}`;
    try {
      const bytes = await file.slice(0, MOST_DROPPED_BYTES).arrayBuffer();
      fileSystem.writeFile(path, new Uint8Array(bytes));
      this.push({ type: "drop", path });
    } catch {
      this.push({ type: "notice", text: `${file.name} cannot be read.` });
    }
  }

  #readPad(pad) {
    const now = {
      button: pad.buttons.map((button) => Number(button.pressed)),
      axis: [...pad.axes],
    };
    const before = this.#pads.get(pad.index);
    this.#pads.set(pad.index, now);
    for (const type of ["button", "axis"]) {
      now[type].forEach((value, index) => {
        if (value !== (before?.[type][index] ?? 0)) this.push({ type, index, value });
      });
    }
  }
}
