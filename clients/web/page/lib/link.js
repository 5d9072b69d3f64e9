// The one connection to the server. It reconnects for ever, and sends again whatever was not
// answered: that is safe, because seats have tokens of our choosing and changes carry `rev`.

import { h, redraw } from "./dom.js";
import { capital } from "./format.js";
import { ask, toast } from "./notices.js";
import { recall, remember } from "./storage.js";

const RETRY_MS = { first: 200, longest: 4000 };
const PING_MS = 15000;

export class Refusal extends Error {
  /** @param {{code: string, message: string}} error */
  constructor({ code, message }) {
    super(`${capital(message)}.`);
    this.code = code;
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
 * @typedef {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} Options
 * @typedef {object} Pending
 * @property {string} line
 * @property {Options} options
 * @property {(reply: never) => void} resolve
 * @property {(error: Refusal) => void} reject
 * @property {string} [job]
 *
 * @typedef {object} Listener
 * @property {() => void} [reconnected]
 * @property {(state: Game) => void} [state]
 * @property {(presence: Presence) => void} [presence]
 */

class Link {
  /** @type {"connecting" | "online" | "offline"} */
  status = "connecting";
  /** Why the server turned us away, if it did. */
  trouble = "";
  /** @type {Limits} */
  limits = { line_bytes: 1 << 20, search_ms: 60000 };
  /** @type {Listener} */
  listener = {};

  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  #lastId = 0;
  #retryMs = RETRY_MS.first;
  #retryTimer = 0;
  #silent = false;

  start() {
    this.#connect();
    setInterval(() => this.#checkPulse(), PING_MS);
    addEventListener("online", () => this.#connect());
    document.addEventListener("visibilitychange", () => this.#connect());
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
      const pending = { line, options, resolve, reject };
      this.#pending.set(id, pending);
      options.signal?.addEventListener("abort", () => {
        reject(new Refusal({ code: "cancelled", message: "cancelled" }));
        if (this.#pending.has(id)) this.#cancel(pending);
      });
      if (this.status === "online") this.#socket?.send(line);
    });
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
    this.#silent = false;
    this.#socket = new WebSocket(url);
    this.#socket.onopen = () => this.#greet();
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => this.#lose();
  }

  #greet() {
    this.#send({ op: "hello", id: "hello", key: recall("key", "") || undefined });
  }

  #lose() {
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = this.#socket.onopen = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.status = "offline";
    this.#retryTimer = setTimeout(() => this.#connect(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(this.#retryMs * 1.5, RETRY_MS.longest);
    redraw();
  }

  // Keeps proxies from timing us out, and notices a network that has gone without a word.
  #checkPulse() {
    if (this.#socket && this.#silent) return this.#lose();
    this.#silent = true;
    this.#send({ op: "ping", id: "aside" });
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

  /** @param {Limits} limits */
  #goOnline(limits) {
    if (this.status === "online") return;
    const again = this.status === "offline";
    Object.assign(this, { status: "online", trouble: "", limits });
    this.#retryMs = RETRY_MS.first;
    for (const [id, pending] of this.#pending) {
      pending.job = undefined;
      if (pending.options.signal?.aborted) this.#pending.delete(id);
      else this.#socket?.send(pending.line);
    }
    if (again) this.listener.reconnected?.();
  }

  /**
   * @param {{id?: number | string, event?: string, error?: {code: string, message: string},
   *   limits: Limits} & Game & Presence & Progress} message
   */
  #receive(message) {
    this.#silent = false;
    const { id, event, error } = message;
    const pending = this.#pending.get(Number(id));
    if (event === "state") this.listener.state?.(message);
    else if (event === "presence") this.listener.presence?.(message);
    else if (event === "progress" && pending) this.#progress(pending, message);
    else if (id === "hello" && error) this.#askForKey();
    else if (id === "hello") this.#goOnline(message.limits);
    else if (id === undefined && error) this.trouble = new Refusal(error).message;
    else if (pending && !event) {
      this.#pending.delete(Number(id));
      if (error) pending.reject(new Refusal(error));
      else pending.resolve(/** @type {never} */ (message));
    }
    redraw();
  }

  /** @type {(pending: Pending, progress: Progress) => void} */
  #progress(pending, progress) {
    pending.job = progress.job;
    if (pending.options.signal?.aborted) this.#cancel(pending);
    else pending.options.onProgress?.(progress);
  }
}

export const link = new Link();
