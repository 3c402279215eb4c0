// A live game's WebSocket. The game polls it at each step, and replaces one that has closed.

const LARGEST_MESSAGE = 16_384;
const MOST_UNREAD = 1000;
const NAP_MS = 3000; // A page hidden for less than this has probably kept its connections.

export class Network {
  /** Goes up whenever the network is worth trying again at once. */
  wakings = 0;
  #sockets = new Set();
  #hiddenAt = Infinity;

  constructor() {
    addEventListener("online", () => this.#wake());
    document.addEventListener("visibilitychange", () => {
      // By the calendar, as the page's own clock stops while a phone sleeps.
      if (document.hidden) this.#hiddenAt = Date.now();
      else if (Date.now() - this.#hiddenAt > NAP_MS) this.#wake();
    });
  }

  connect(url) {
    return new Socket(url, this.#sockets);
  }

  close() {
    for (const socket of this.#sockets) socket.close();
  }

  /** A connection that died meanwhile can look open for minutes. */
  #wake() {
    this.close();
    this.wakings++;
  }
}

class Socket {
  /** Whether the browser refused it because the page is secure and the address is not. */
  insecure = false;
  /** Why it has not opened, which a browser does not tell a page. */
  fault = undefined;
  #socket;
  #open;
  #unsent = [];
  #unread = [];

  constructor(url, open) {
    this.#open = open;
    try {
      this.#socket = new WebSocket(url);
    } catch (error) {
      this.insecure = error.name === "SecurityError";
      return;
    }
    open.add(this);
    this.#socket.onopen = () => this.#unsent.splice(0).forEach((text) => this.send(text));
    this.#socket.onmessage = ({ data }) => this.#accept(data);
    this.#socket.onclose = () => this.close();
  }

  get closed() {
    return !this.#open.has(this);
  }

  send(text) {
    if (this.closed) return;
    if (this.#socket.readyState === WebSocket.CONNECTING) this.#unsent.push(text);
    else this.#socket.send(text);
  }

  receive() {
    return this.#unread.splice(0);
  }

  close() {
    this.#open.delete(this);
    this.#socket?.close();
  }

  #accept(data) {
    const isSound = typeof data === "string" && data.length <= LARGEST_MESSAGE;
    if (isSound && this.#unread.length < MOST_UNREAD) this.#unread.push(data);
    else this.close();
  }
}
