// The canvas, which shows pygame's surface pixel for pixel.

export class Screen {
  #canvas;
  #context;
  #bars = document.querySelector("meta[name=theme-color]");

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

  /** Colours what lies round the canvas: a notch, and the browser's own bars. */
  surround(colour) {
    if (this.#bars.content === colour) return;
    this.#bars.content = document.documentElement.style.background = colour;
  }

  toggleFullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen?.().catch(console.warn);
  }
}
