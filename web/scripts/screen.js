// The canvas, which shows pygame's surface pixel for pixel, or stretches a coarse one.

export class Screen {
  #canvas;
  #context;
  #worn;
  #spoken;

  constructor(canvas) {
    this.#canvas = canvas;
    this.#context = canvas.getContext("2d", { alpha: false });
  }

  get ratio() {
    return devicePixelRatio;
  }

  get touch() {
    return matchMedia("(pointer: coarse)").matches;
  }

  get light() {
    return matchMedia("(prefers-color-scheme: light)").matches;
  }

  get still() {
    return matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  get languages() {
    return navigator.languages.join(" ");
  }

  get width() {
    return Math.max(1, Math.round(this.#canvas.getBoundingClientRect().width * this.ratio));
  }

  get height() {
    return Math.max(1, Math.round(this.#canvas.getBoundingClientRect().height * this.ratio));
  }

  /** `rgba` is Python's bytes, which are read where they lie. */
  present(rgba, width, height) {
    if (this.#canvas.width !== width || this.#canvas.height !== height) {
      Object.assign(this.#canvas, { width, height });
    }
    const buffer = rgba.getBuffer("u8clamped");
    this.#context.putImageData(new ImageData(buffer.data, width, height), 0, 0);
    buffer.release();
  }

  /** The page takes the game's theme and text size. It notes them, to wear them while it loads. */
  dress(theme, chosen, textSize) {
    if (this.#worn === `${theme} ${chosen} ${textSize}`) return;
    this.#worn = `${theme} ${chosen} ${textSize}`;
    globalThis.dress(theme, textSize);
    note("tictactoe look", `${chosen ? theme : ""} ${textSize}`);
  }

  /** The page takes the game's language. It notes a `chosen` one, to speak it while it loads. */
  speak(language, chosen) {
    if (this.#spoken === `${language} ${chosen}`) return;
    this.#spoken = `${language} ${chosen}`;
    globalThis.speak(language);
    note("tictactoe language", chosen);
  }

  toggleFullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen?.().catch(console.warn);
  }
}

function note(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch (error) {
    console.warn(error);
  }
}
