// Best-first search under either heuristic or both at once, one expansion at a time.

import { checkbox, choice, note } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { capital, grouped } from "../lib/format.js";
import { Job } from "../lib/job.js";
import { Playback } from "../lib/playback.js";
import { explain, traceOf } from "./expansions.js";
import { ending, traceRequest } from "./tracing.js";

/** @type {[Heuristic | "both", string][]} */
const CHOICES = [
  ["classic", "Classic"],
  ["improved", "Improved"],
  ["both", "Side by side"],
];

/** @type {Record<Heuristic, (n: number) => string>} */
const FORMULAS = {
  classic: (n) =>
    `Classic fills rows from the top. Its f adds Queens, 3,000 for each; Rows, 200 times each queen's row; Columns, each queen's distance from column ${Math.floor(n / 3)}; and Safe: for each safe square left, ${n} times its row plus its distance from column ${n >> 1}.`,
  improved: (n) =>
    `Improved fills the tightest row, the one with the fewest safe squares. Its f adds Room, ${n} for each safe square left, and Centre, which breaks ties towards the middle. It drops a child (×) that would leave a row or a column no safe square.`,
};

export class BestFirst {
  #jobs = { classic: new Job("queens.solve"), improved: new Job("queens.solve") };
  #playback = new Playback();
  #backtrack = true;
  /** @type {Heuristic | "both"} */
  #choice = matchMedia("(min-width: 1001px) and (min-height: 481px)").matches ? "both" : "classic";

  /** @param {() => QueensProblem} problem */
  constructor(problem) {
    this.problem = problem;
  }

  /** @returns {Heuristic[]} */
  get #shown() {
    return this.#choice === "both" ? ["classic", "improved"] : [this.#choice];
  }

  start() {
    this.stop();
    const fields = { ...traceRequest(this.problem(), "best-first"), backtrack: this.#backtrack };
    const length = () =>
      Math.max(...this.#shown.map((heuristic) => traceOf(this.#jobs[heuristic].result).length));
    this.#shown.forEach(async (heuristic) => {
      if (await this.#jobs[heuristic].start({ ...fields, heuristic }))
        this.#playback.last = length();
    });
  }

  stop() {
    for (const job of Object.values(this.#jobs)) job.clear();
    this.#playback.reset(0);
  }

  steps = () => this.#playback.steps();

  /** @returns {import("./board.js").Scene[]} */
  scenes() {
    return this.#shown.map((heuristic) => {
      const job = this.#jobs[heuristic];
      const answer = job.result;
      const scene = answer ? explain(answer, this.#playback.at, heuristic, this.#backtrack) : {};
      const { caption = [] } = scene;
      const status = answer ? note(ending(answer, "expansion")) : job.status("Searching");
      return { ...scene, title: capital(heuristic), caption: [caption[0], caption[1], status] };
    });
  }

  render() {
    const { at, last } = this.#playback;
    return [
      this.#playback.stepper(),
      h("h1", {}, at < last ? `Expansion ${grouped(at + 1)} of ${grouped(last)}` : "The end"),
      this.#choice !== "both" && h("div.tool", {}, this.scenes()[0].caption),
      this.#playback.slider(),
      choice("Heuristic", CHOICES, this.#choice, (to) => {
        this.#choice = to;
        this.start();
      }),
      checkbox("Step back from dead ends", this.#backtrack, (backtrack) => {
        this.#backtrack = backtrack;
        this.start();
      }),
      note(
        "Each safe square of the outlined row is a child, and shows its f. The search goes on with the highest, in green. The newest queen stands on yellow, and those taken back on red.",
      ),
      ...this.#shown.map((heuristic) => note(FORMULAS[heuristic](this.problem().n))),
    ];
  }
}
