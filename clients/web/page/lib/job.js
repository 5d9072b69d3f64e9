// A place for one request at a time, with its progress and its result. Starting another, or
// clearing it, cancels the one before.

import { button, note, row } from "./controls.js";
import { h, redraw } from "./dom.js";
import { duration, percent } from "./format.js";
import { link, Refusal } from "./link.js";

/** @template {keyof Ops} Op */
export class Job {
  /** @type {Ops[Op][1] | null} */
  result = null;
  /** @type {Progress | null} */
  progress = null;
  /** Why there is no result. */
  failure = "";
  /** @type {AbortController | null} */
  #running = null;

  /** @param {Op} op */
  constructor(op) {
    this.op = op;
  }

  get running() {
    return this.#running !== null;
  }

  /**
   * Resolves to null if it was refused or cancelled.
   * @param {Ops[Op][0]} fields
   */
  async start(fields) {
    this.clear();
    const { signal } = (this.#running = new AbortController());
    /** @param {Progress} progress */
    const onProgress = (progress) => (this.progress = progress);
    redraw();
    try {
      this.result = await link.request(this.op, fields, { signal, onProgress });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (signal.aborted) return null;
      this.failure = error.message;
    }
    this.#running = null;
    // Once the caller, too, has taken the result.
    queueMicrotask(redraw);
    return this.result;
  }

  /** Cancels it if it is running, and keeps a result. */
  stop() {
    this.#running?.abort();
    this.#running = null;
  }

  clear() {
    this.stop();
    this.result = this.progress = null;
    this.failure = "";
  }

  /**
   * Its progress with a way to cancel, or why it failed. Quick jobs show nothing.
   * @param {string} doing such as "Counting"
   */
  status(doing) {
    if (!this.running || !this.progress) return this.failure && note(this.failure);
    const { done, eta_ms: left } = this.progress;
    const cancel = () => {
      this.stop();
      this.failure = "Cancelled.";
    };
    const far = done === undefined ? "…" : `: ${percent(done)}`;
    const bar = done === undefined ? { key: "no end in sight" } : { value: done };
    return h(
      "div.working",
      {},
      row(note(doing + far, !!left && `, about ${duration(left)} left`), button("Cancel", cancel)),
      h("progress", { "aria-label": doing, ...bar }),
    );
  }
}
