// Backtracking, one queen at a time.

import { note } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { counted, grouped } from "../lib/format.js";
import { Job } from "../lib/job.js";
import { Playback } from "../lib/playback.js";
import { ending, leap, traceRequest } from "./tracing.js";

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
    const answer = await this.#job.start(traceRequest(this.problem(), "backtrack"));
    if (answer) this.#playback.reset(this.#trace.length + (answer.steps_truncated ? 1 : 0));
  }

  stop() {
    this.#job.clear();
    this.#playback.reset(0);
  }

  steps = () => this.#playback.steps();

  /** @returns {import("./board.js").Scene[]} */
  scenes() {
    const { at } = this.#playback;
    const answer = this.#job.result;
    if (at > this.#trace.length) return [{ placement: answer?.solution ?? answer?.partial }];
    const done = this.#trace.slice(0, at);
    /** @type {Placement} */
    const placement = [];
    for (const { action, row, column } of done) placement[row] = action === "place" ? column : null;
    const marks = done.slice(-1).map(({ action, row, column }) => ({
      square: /** @type {Square} */ ([row, column]),
      kind: action === "place" ? "chosen" : "undone",
    }));
    return [{ placement, marks }];
  }

  /** @param {QueensAnswer} answer */
  #sentence(answer) {
    const { at, last } = this.#playback;
    const trace = this.#trace;
    if (at === 0) return "Nothing has been tried yet.";
    if (at > trace.length) {
      const shown = trace.filter(({ action }) => action === "place").length;
      return leap(answer, counted(answer.nodes - shown, "more placement"));
    }
    const [{ action, row, column }, before] = [trace[at - 1], trace[at - 2]];
    const endings = { solved: " Solved.", impossible: " Nothing is left to try.", unknown: "" };
    const end = at === last ? endings[answer.result] : "";
    if (action === "place") {
      const which = before?.action === "remove" ? "next" : "first";
      return `A queen goes on row ${row}, column ${column}, the row's ${which} safe square.${end}`;
    }
    let below = row + 1;
    while (this.problem().fixed.some(([taken]) => taken === below)) below++;
    const why =
      before.action === "place"
        ? `Row ${below} has no safe square`
        : `Every safe square of row ${below} has failed`;
    return `${why}, so the queen comes off row ${row}, column ${column}.${end}`;
  }

  render() {
    const { at, last } = this.#playback;
    const answer = this.#job.result;
    const title = at > this.#trace.length ? "The end" : `Step ${grouped(at)} of ${grouped(last)}`;
    return [
      this.#playback.stepper(),
      h("h1", {}, title),
      h("p.sentence", { "aria-live": "polite" }, answer && this.#sentence(answer)),
      this.#playback.slider(),
      note(
        "It fills rows from the top, tries columns from the left, and steps back from a row with no safe square.",
      ),
      answer ? note(ending(answer, "placement")) : this.#job.status("Searching"),
      answer?.steps_truncated &&
        note(`Only its first ${grouped(last - 1)} steps are shown, and then its end.`),
    ];
  }
}
