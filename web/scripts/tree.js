// An unseen element over each widget, for screen readers and for Tab, and a live region.
// The nodes come from game/ui/app/accessibility.py.

const NAMED_BY_LABEL = new Set(["grid", "group", "img", "radiogroup", "slider"]);
const CLICK_FOLLOWS_MS = 500;
const NEWS_KEPT = 20;

export class Tree {
  #root = document.querySelector("#tree");
  #news = document.querySelector("#news");
  #input;
  #screen;
  /** The element that has the game's focus. */
  #focused;
  /** The element that a screen reader or Tab has come to since the last update. */
  #reached;
  #following = false;

  constructor(input) {
    this.#input = input;
    this.#root.addEventListener("focusin", ({ target, relatedTarget }) => {
      // A return from another window, or from the text box, is no move of the focus.
      const isReturn = target === this.#focused && !this.#root.contains(relatedTarget);
      if (!this.#following && !isReturn) this.#reach(target, false);
    });
    // The game has had a real mouse or finger already, as a pointer.
    this.#root.addEventListener("click", ({ target, timeStamp }) => {
      if (timeStamp - input.liftedAt < CLICK_FOLLOWS_MS) return;
      this.#focus(target);
      this.#reach(target, true);
    });
    // A screen reader can rest on a part that the game's focus does not, such as a question.
    this.#root.addEventListener("keydown", (event) => {
      const { target, key, repeat, altKey } = event;
      if (target === this.#focused || altKey || !["Enter", " "].includes(key)) return;
      event.preventDefault();
      event.stopPropagation();
      if (!repeat) this.#reach(target, true);
    });
    // A mouse leaves the focus where it is. A page in a frame must still get the keyboard.
    this.#root.parentElement.addEventListener("mousedown", (event) => {
      event.preventDefault();
      window.focus();
    });
  }

  show(json) {
    const { screen, nodes } = JSON.parse(json);
    const [before, reached, active] = [this.#focused, this.#reached, document.activeElement];
    if (screen !== this.#screen) this.#root.replaceChildren();
    [this.#screen, this.#focused, this.#reached] = [screen, undefined, undefined];
    this.#fill(this.#root, nodes);
    const now = this.#focused;
    const rests = reached?.isConnected && reached.control?.widget === now?.control.widget;
    const dropped = active !== document.activeElement;
    if (now && (dropped || (!rests && (now !== before || reached)))) this.#focus(now);
  }

  announce(text) {
    this.#news.append(Object.assign(document.createElement("p"), { textContent: text }));
    if (this.#news.childElementCount > NEWS_KEPT) this.#news.firstChild.remove();
  }

  close() {
    this.#root.replaceChildren();
  }

  #reach(element, presses) {
    if (!element.control) return;
    const { widget, part } = element.control;
    this.#reached = element;
    this.#input.push({ type: "reach", widget, part, presses });
  }

  #focus(element) {
    this.#following = true;
    element.focus({ preventScroll: true });
    this.#following = false;
  }

  /** Elements are kept by their keys, since a screen reader loses its place in a new one. */
  #fill(parent, nodes) {
    const wanted = new Set(nodes.map(({ key }) => key));
    for (const child of [...parent.childNodes]) if (!wanted.has(child.key)) child.remove();
    const kept = new Map([...parent.children].map((child) => [child.key, child]));
    let next = parent.firstChild;
    for (const node of nodes) {
      const element = kept.get(node.key) ?? document.createElement("div");
      if (element === next) next = next.nextSibling;
      else parent.insertBefore(element, next);
      this.#update(element, node);
    }
  }

  #update(element, { key, role, name, states, box, parts, control }) {
    Object.assign(element, { key, control });
    const labelled = NAMED_BY_LABEL.has(role);
    const attributes = {
      role,
      style: `left:${box[0]}px;top:${box[1]}px;width:${box[2]}px;height:${box[3]}px`,
      ...(!parts.length && { class: "leaf" }),
      ...(labelled && { "aria-label": name }),
      ...(control && { tabindex: control.tabbed ? 0 : -1 }),
      ...Object.fromEntries(Object.entries(states).map(([state, is]) => [`aria-${state}`, is])),
    };
    for (const old of element.getAttributeNames()) {
      if (!(old in attributes)) element.removeAttribute(old);
    }
    for (const [each, value] of Object.entries(attributes)) {
      if (element.getAttribute(each) !== String(value)) element.setAttribute(each, value);
    }
    if (parts.length || labelled) this.#fill(element, parts);
    else if (element.textContent !== name) element.textContent = name;
    if (control?.focused) this.#focused = element;
  }
}
