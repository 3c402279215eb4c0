// Keeps an entry in the browser's history for each screen above the menu, so that Back, and a
// phone's back gesture, leave one screen rather than the game. An entry's state is its depth.

export class Trail {
  #rewinding = false;

  constructor(onTravel) {
    addEventListener("popstate", () => {
      if (!this.#rewinding) onTravel(present());
      this.#rewinding = false;
    });
  }

  follow(depth) {
    if (this.#rewinding) return;
    for (let next = present() + 1; next <= depth; next++) history.pushState(next, "");
    this.#rewinding = present() > depth;
    if (this.#rewinding) history.go(depth - present());
  }
}

function present() {
  return history.state ?? 0;
}
