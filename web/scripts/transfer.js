// Files and the clipboard. A browser allows them for a short while after a click, a tap or a key,
// which covers the wait for the game's next step. Replies go back as input.
//
// A page served over plain HTTP has no `navigator.clipboard`, and falls back on a box. So does a
// Paste that the browser refuses.

import { ask, askForLines } from "./ask.js";

const MOST_PASTED = 1e6;
const MOST_READ = 51e6; // More than the game accepts of a backup, so it still gets to refuse.

export class Transfer {
  #files;
  #input;
  #picker = Object.assign(document.createElement("input"), { type: "file", hidden: true });

  constructor(fileSystem, input) {
    this.#files = fileSystem;
    this.#input = input;
    document.body.append(this.#picker); // Safari sends no events to a detached one.
  }

  download(path) {
    const blob = new Blob([this.#files.readFile(path)], { type: "text/plain" });
    const href = URL.createObjectURL(blob);
    Object.assign(document.createElement("a"), { href, download: path.split("/").pop() }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  copy(request, text, title, remark) {
    if (navigator.clipboard) {
      this.#reply(request, () => navigator.clipboard.writeText(text).then(() => true), false);
    } else if (copyBySelecting(text)) {
      this.#reply(request, () => true);
    } else {
      askForLines(title, text, remark);
    }
  }

  async paste(request, title, remark) {
    const read = await navigator.clipboard?.readText?.().catch(() => null);
    const text = read ?? (await askForLines(title, "", remark));
    if (text !== null) this.#reply(request, () => text.slice(0, MOST_PASTED));
  }

  ask(request, ...words) {
    this.#reply(request, () => ask(...words), null);
  }

  pick(request, accept) {
    // Emptied, or choosing the same file again would be no change.
    Object.assign(this.#picker, { accept, value: "", onchange: () => this.#receive(request) });
    if (navigator.userActivation?.isActive === false) {
      this.#notify(sentence("The browser opens files only after a click, a tap or a key."));
    } else {
      this.#picker.click();
    }
  }

  async #receive(request) {
    const [file] = this.#picker.files;
    if (!file) return;
    const path = `/tmp/${file.name}`;
    try {
      this.#files.writeFile(path, new Uint8Array(await file.slice(0, MOST_READ).arrayBuffer()));
      this.#reply(request, () => path);
    } catch {
      this.#notify(sentence("{file} cannot be read.", { file: file.name }));
    }
  }

  async #reply(request, attempt, ifRefused) {
    let value = ifRefused;
    try {
      value = await attempt();
    } catch {
      // Permission is denied.
    }
    this.#input.push({ type: "reply", request, value });
  }

  #notify(text) {
    this.#input.push({ type: "notice", text });
  }
}

function copyBySelecting(value) {
  // Read-only, or a phone would raise its keyboard.
  const field = Object.assign(document.createElement("textarea"), { value, readOnly: true });
  document.body.append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  return copied;
}
