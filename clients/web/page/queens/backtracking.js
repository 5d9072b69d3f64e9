// Backtracking, one queen at a time.

import { note } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { grouped } from "../lib/format.js";
import { Job } from "../lib/job.js";
import { link } from "../lib/link.js";
import { ending, Playback, TRACE_MS } from "./playback.js";

export class Backtracking {
  #job = new Job("queens.solve");
  #playback = new Playback();

  /** @param {() => QueensProblem} problem */
  constructor(problem) {
    this.problem = problem;
  }

  get #trace() {
    return /** @type {BacktrackStep[]} */ (this.#job.result?.steps ?? []);
  }

  async start() {
    const time_ms = Math.min(TRACE_MS, link.limits.search_ms);
    if (await this.#job.start({ ...this.problem(), method: "backtrack", trace: true, time_ms }))
      this.#playback.reset(this.#trace.length);
  }

  stop() {
    this.#job.clear();
    this.#playback.reset(0);
  }

  steps = () => this.#playback.steps();

  /** @returns {import("./board.js").Scene[]} */
  scenes() {
    const done = this.#trace.slice(0, this.#playback.at);
    /** @type {Placement} */
    const placement = [];
    for (const { action, row, column } of done) placement[row] = action === "place" ? column : null;
    const marks = done.slice(-1).map(({ action, row, column }) => ({
      square: /** @type {Square} */ ([row, column]),
      kind: action === "place" ? "chosen" : "undone",
    }));
    return [{ placement, marks }];
  }

  render() {
    const { at, last } = this.#playback;
    const step = this.#trace[at - 1];
    const answer = this.#job.result;
    const what = step?.action === "place" ? "A queen goes on" : "A dead end: the queen comes off";
    return [
      ...this.#playback.render(),
      h("h1", {}, `Step ${grouped(at)} of ${grouped(last)}`),
      h(
        "p",
        { "aria-live": "polite" },
        step ? `${what} row ${step.row}, column ${step.column}.` : "Nothing has been tried yet.",
      ),
      note(
        "It fills rows from the top, tries columns from the left, and steps back from a row with no safe square.",
      ),
      answer ? note(ending(answer, "placement")) : this.#job.status("Searching"),
    ];
  }
}
