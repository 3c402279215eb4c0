// Keeps an entry in the browser's history for each screen above the menu, so that Back, and a
// phone's back gesture, leave one screen rather than the game. An entry's state is its depth.
// The page's text box counts as one more screen.
//
// A link's `#...` is handed to the game and taken out of the address, so that a reload does not
// open it again. A live room or a shared puzzle, which a reload should return to, puts its own there.

export class Trail {
  #rewinding = false;
  #depth = present();
  #onLink;
  #box = document.querySelector("dialog");

  constructor(onTravel, onLink) {
    this.#onLink = onLink;
    if (location.hash) this.#takeLink(history.state);
    // This comes before hashchange, and also for a link to the very same address.
    addEventListener("popstate", () => {
      if (!this.#rewinding) this.#box.close();
      if (isNewLink()) {
        // The browser made an entry for it, which is no screen's.
        this.#takeLink(this.#depth + 1);
        this.#rewinding = true;
        return history.back();
      }
      if (!this.#rewinding) onTravel(present());
      this.#rewinding = false;
    });
  }

  get siteAddress() {
    return new URL(".", location.href).href;
  }

  follow(screens, fragment) {
    if (this.#rewinding || isNewLink()) return;
    const depth = screens + this.#box.open;
    for (let next = present() + 1; next <= depth; next++) history.pushState(next, "");
    this.#depth = depth;
    this.#rewinding = present() > depth;
    if (this.#rewinding) history.go(depth - present());
    else rewrite(history.state, fragment);
  }

  #takeLink(state) {
    this.#onLink(location.href);
    rewrite(state, "");
  }
}

function present() {
  return history.state ?? 0;
}

function isNewLink() {
  return history.state === null && location.hash !== "";
}

function rewrite(state, hash) {
  const { href } = Object.assign(new URL(location.href), { hash });
  if (href !== location.href) history.replaceState(state, "", href);
}
