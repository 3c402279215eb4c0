// Plays the game's sound files. A browser allows none before the first touch, click or key.

export class Sound {
  #files;
  #context = null;
  #decoded = new Map();

  constructor(fileSystem) {
    this.#files = fileSystem;
    // Every time, because a phone suspends the sound again for a call or another app.
    for (const type of ["pointerup", "keydown"]) addEventListener(type, () => this.#wake());
  }

  async play(path, volume) {
    const context = this.#context;
    if (!context) return;
    if (!this.#decoded.has(path)) {
      this.#decoded.set(path, context.decodeAudioData(this.#files.readFile(path).buffer));
    }
    const source = new AudioBufferSourceNode(context, { buffer: await this.#decoded.get(path) });
    source.connect(new GainNode(context, { gain: volume })).connect(context.destination);
    source.start();
  }

  #wake() {
    this.#context ??= new AudioContext();
    this.#context.resume();
  }
}
