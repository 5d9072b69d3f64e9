// The one connection to the server. It reconnects for ever, and sends again whatever was not
// answered: that is safe, because seats have tokens of our choosing and changes carry `rev`.
// An open socket proves nothing, so it pings. The answer to a ping also shows that the server has
// everything that was sent before it.

import { h, redraw } from "./dom.js";
import { ask, toast } from "./notices.js";
import { recall, remember } from "./storage.js";
import { inPlainWords } from "./wording.js";

const RETRY_MS = { first: 200, longest: 4000 };
const TICK_MS = 250;
/** A ping that is unanswered for this long shows as a stall. */
const STALL_MS = 1500;
/** How long silence lasts before a ping, and a ping before a new socket, which restarts jobs. */
const PACE = {
  calm: { pingMs: 15000, giveUpMs: 20000 },
  urgent: { pingMs: 1000, giveUpMs: 5000 },
};

export class Refusal extends Error {
  /** The request had also gone out on an earlier socket, where it may have succeeded. */
  resent = false;

  /** @param {WireError} error */
  constructor(error) {
    super(inPlainWords(error));
    this.code = error.code;
    this.field = error.field;
  }
}

/** @type {(error: unknown, ...codes: string[]) => boolean} */
export const isRefusal = (error, ...codes) =>
  error instanceof Refusal && codes.includes(error.code);

/**
 * Shows a refusal. Anything else is a fault of the page, and goes on to the console.
 * @param {unknown} error
 */
export function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  if (error.code !== "cancelled") toast(error.message);
}

/**
 * @typedef {object} Options
 * @property {AbortSignal} [signal]
 * @property {(progress: Progress) => void} [onProgress]
 * @property {() => void} [onReceived] the server has the request, and has yet to answer it
 *
 * @typedef {object} Pending
 * @property {string} line
 * @property {Options} options
 * @property {(reply: never) => void} resolve
 * @property {(error: Refusal) => void} reject
 * @property {number} sends
 * @property {WebSocket | null} [socket] the last that it went out on
 * @property {number} [ping] the first ping to follow it, until that is answered
 * @property {string} [job]
 */

class Link {
  /** @type {"connecting" | "online" | "offline"} */
  status = "connecting";
  /** The socket is open, but nothing is coming through it. */
  stalled = false;
  /** Why the server turned us away, if it did. */
  trouble = "";
  /** @type {Limits} */
  limits = { line_bytes: 1 << 20, search_ms: 60000 };
  /** Whether seconds count just now, as when a clock is running. */
  isUrgent = () => false;
  /**
   * The player's, with which each new socket signs in before any request goes out on it.
   * @type {() => string | undefined}
   */
  secret = () => undefined;

  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  #events = new EventTarget();
  #lastId = 0;
  #lastPing = 0;
  #retryMs = RETRY_MS.first;
  #retryTimer = 0;
  #heardAt = 0;
  /**
   * Since when the server has owed us a word.
   * @type {number | null}
   */
  #askedAt = null;
  /** Doubles with each socket given up on, so that a slow network still gets through. */
  #patience = 1;

  start() {
    this.#connect();
    setInterval(() => this.#checkPulse(), TICK_MS);
    addEventListener("online", () => this.#connect());
    document.addEventListener("visibilitychange", () => this.#connect());
  }

  /**
   * Calls `listener` with each such event, until the function returned is called.
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(event: Events[Name]) => void} listener
   */
  on(name, listener) {
    /** @param {Event} event */
    const pass = (event) => listener(/** @type {CustomEvent} */ (event).detail);
    this.#events.addEventListener(name, pass);
    return () => this.#events.removeEventListener(name, pass);
  }

  /** @type {(name: string, detail?: unknown) => void} */
  #emit(name, detail) {
    this.#events.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /**
   * Aborting cancels the job, and rejects at once with `cancelled`.
   * @template {keyof Ops} Op
   * @param {Op} op
   * @param {Ops[Op][0]} fields
   * @param {Options} options
   * @returns {Promise<Ops[Op][1]>}
   */
  request(op, fields, options = {}) {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      const line = JSON.stringify({ id, op, ...fields });
      // The server could not say which request such a line was.
      if (new Blob([line]).size > this.limits.line_bytes) return reject(this.tooLarge());
      /** @type {Pending} */
      const pending = { line, options, resolve, reject, sends: 0 };
      this.#pending.set(id, pending);
      options.signal?.addEventListener("abort", () => {
        reject(new Refusal({ code: "cancelled", message: "cancelled" }));
        if (this.#pending.has(id)) this.#cancel(pending);
      });
      if (this.status === "online") this.#transmit(pending);
    });
  }

  /** @param {Pending} pending */
  #transmit(pending) {
    pending.sends++;
    pending.socket = this.#socket;
    pending.job = undefined;
    this.#socket?.send(pending.line);
    pending.ping = this.#lastPing + 1;
    if (pending.options.onReceived) this.#ping();
  }

  #ping() {
    this.#askedAt ??= performance.now();
    this.#send({ op: "ping", id: `ping ${++this.#lastPing}` });
  }

  /** @param {number} ping */
  #pong(ping) {
    if (this.#pending.size === 0) this.#patience = 1;
    for (const pending of this.#pending.values()) {
      if (pending.ping === undefined || pending.ping > ping) continue;
      pending.ping = undefined;
      pending.options.onReceived?.();
    }
  }

  tooLarge() {
    const most = Math.floor((this.limits.line_bytes * 3) / 4 / 1024);
    return new Refusal({ code: "too_large", message: `this server reads ${most} KB at most` });
  }

  /** @param {{op: keyof Ops, id: string} & Record<string, unknown>} request */
  #send(request) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
  }

  /**
   * A job's name comes with its first progress, so a cancel may have to wait for that.
   * @param {Pending} pending
   */
  #cancel({ job }) {
    if (job) this.#send({ op: "job.cancel", id: "aside", job });
  }

  #connect() {
    if (this.#socket) return;
    clearTimeout(this.#retryTimer);
    const url = new URL("ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.#askedAt = performance.now();
    this.#socket = new WebSocket(url);
    this.#socket.onopen = () => this.#greet();
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => this.#lose();
  }

  #greet() {
    this.#askedAt = performance.now();
    this.#send({ op: "hello", id: "hello", key: recall("key", "") || undefined });
  }

  /** @param {Limits} limits */
  #signIn(limits) {
    const secret = this.secret();
    this.limits = limits;
    if (!secret) return this.#goOnline();
    this.#askedAt = performance.now();
    this.#send({ op: "player.login", id: "login", secret });
  }

  /** @type {(reply: unknown, error?: WireError) => void} */
  #signedIn(reply, error) {
    if (error && error.code !== "not_allowed") return this.#lose();
    if (error) this.#emit("turned_away", new Refusal(error));
    else this.#emit("signed_in", reply);
    this.#goOnline();
  }

  /** Starts again on a new socket, as when the player has changed. */
  reconnect() {
    this.#hangUp();
    this.status = "connecting";
    this.#connect();
  }

  #hangUp() {
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = this.#socket.onopen = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.stalled = false;
  }

  #lose() {
    this.#hangUp();
    this.status = "offline";
    this.#retryTimer = setTimeout(() => this.#connect(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(this.#retryMs * 1.5, RETRY_MS.longest);
    redraw();
  }

  // Keeps proxies from timing us out, and notices a network that has gone without a word.
  #checkPulse() {
    if (!this.#socket) return;
    const now = performance.now();
    const unheard = [...this.#pending.values()].filter(({ ping }) => ping !== undefined);
    const urgent = this.isUrgent() || unheard.some(({ options }) => options.onReceived);
    const { pingMs, giveUpMs } = urgent ? PACE.urgent : PACE.calm;
    if (this.#askedAt === null) {
      const due = now - this.#heardAt > pingMs || unheard.length > 0;
      if (due && this.status === "online") this.#ping();
    } else if (now - this.#askedAt > giveUpMs * this.#patience) {
      this.#patience = Math.min(this.#patience * 2, 8);
      this.#lose();
    } else if (now - this.#askedAt > STALL_MS && !this.stalled) {
      this.stalled = true;
      redraw();
    }
  }

  #askingForKey = false;

  async #askForKey() {
    if (this.#askingForKey) return;
    this.#askingForKey = true;
    const text = recall("key", "") ? "That is not its key." : "Ask whoever runs it.";
    const input = h("input", {
      type: "password",
      name: "key",
      autocomplete: "current-password",
      "aria-label": "Key",
      required: true,
    });
    // Password managers file a key under a user's name.
    const account = h("input", { hidden: true, autocomplete: "username", value: "queenstone" });
    const form = await ask("This server needs a key", [h("p", {}, text), account, input], {
      yes: "Connect",
    });
    this.#askingForKey = false;
    remember("key", String(form?.get("key") ?? "").trim());
    this.#greet();
  }

  #goOnline() {
    if (this.status === "online") return;
    Object.assign(this, { status: "online", trouble: "" });
    this.#retryMs = RETRY_MS.first;
    for (const [id, pending] of this.#pending) {
      if (pending.options.signal?.aborted) this.#pending.delete(id);
      else if (pending.socket !== this.#socket) this.#transmit(pending);
    }
    this.#emit("connected");
  }

  /**
   * @param {{id?: number | string, event?: string, error?: WireError, limits: Limits} & Progress} message
   */
  #receive(message) {
    const { id, event, error } = message;
    const pending = this.#pending.get(Number(id));
    const ping = /^ping (\d+)$/.exec(String(id));
    // An event does not show that anything of ours is getting through.
    const recovered = !event && this.stalled && this.status === "online";
    if (!event) [this.#heardAt, this.#askedAt, this.stalled] = [performance.now(), null, false];
    if (event === "progress" && pending) this.#progress(pending, message);
    else if (event) this.#emit(event, message);
    else if (ping) this.#pong(Number(ping[1]));
    else if (id === "hello" && error) this.#askForKey();
    else if (id === "hello") this.#signIn(message.limits);
    else if (id === "login") this.#signedIn(message, error);
    else if (id === undefined && error) this.trouble = new Refusal(error).message;
    else if (pending) {
      this.#pending.delete(Number(id));
      if (error) pending.reject(Object.assign(new Refusal(error), { resent: pending.sends > 1 }));
      else pending.resolve(/** @type {never} */ (message));
    }
    if (recovered) this.#emit("recovered");
    if (recovered || !ping || this.#pending.size > 0) redraw();
  }

  /** @type {(pending: Pending, progress: Progress) => void} */
  #progress(pending, progress) {
    pending.job = progress.job;
    if (pending.options.signal?.aborted) this.#cancel(pending);
    else pending.options.onProgress?.(progress);
  }
}

export const link = new Link();
