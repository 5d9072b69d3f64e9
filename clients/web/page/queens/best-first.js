// Best-first search under both heuristics at once, one expansion at a time.

import { checkbox, note } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { capital, grouped } from "../lib/format.js";
import { Job } from "../lib/job.js";
import { link } from "../lib/link.js";
import { ending, Playback, TRACE_MS } from "./playback.js";

/** @type {Heuristic[]} */
const HEURISTICS = ["classic", "improved"];

/** @type {(answer: QueensAnswer | null) => Expansion[]} */
const traceOf = (answer) => /** @type {Expansion[]} */ (answer?.steps ?? []);

/** @type {(step: Expansion) => import("../lib/dom.js").Child} */
function childrenTable({ row, children }) {
  if (children.length === 0) return h("p.failure", {}, "A dead end: no child to go on with.");
  return h(
    "table.children",
    {},
    h("tr", {}, h("th", {}, `Row ${row}`), h("th", {}, "f")),
    children.map(({ column, f }) =>
      h("tr", {}, h("td", {}, `column ${column}`), h("td", {}, grouped(f))),
    ),
  );
}

export class BestFirst {
  #jobs = HEURISTICS.map(() => new Job("queens.solve"));
  #playback = new Playback();
  #backtrack = true;

  /** @param {() => QueensProblem} problem */
  constructor(problem) {
    this.problem = problem;
  }

  start() {
    const time_ms = Math.min(TRACE_MS, link.limits.search_ms);
    const fields = {
      ...this.problem(),
      method: "best-first",
      backtrack: this.#backtrack,
      trace: true,
      time_ms,
    };
    this.#jobs.forEach(async (job, index) => {
      if (await job.start({ ...fields, heuristic: HEURISTICS[index] }))
        this.#playback.reset(Math.max(...this.#jobs.map(({ result }) => traceOf(result).length)));
    });
  }

  stop() {
    for (const job of this.#jobs) job.clear();
    this.#playback.reset(0);
  }

  steps = () => this.#playback.steps();

  /** @returns {import("./board.js").Scene[]} */
  scenes() {
    return this.#jobs.map((job, index) => {
      const answer = job.result;
      const trace = traceOf(answer);
      const step = trace.at(this.#playback.at);
      return {
        title: capital(HEURISTICS[index]),
        placement: step?.placement ?? answer?.solution ?? trace.at(-1)?.placement,
        marks: step?.children.map(({ column, f }, rank) => ({
          square: /** @type {Square} */ ([step.row, column]),
          kind: rank ? "child" : "chosen",
          label: `${f}`,
        })),
        caption: [
          answer ? note(ending(answer, "expansion")) : job.status("Searching"),
          h("div.weighing", {}, step && childrenTable(step)),
        ],
      };
    });
  }

  render() {
    const { at, last } = this.#playback;
    return [
      ...this.#playback.render(),
      h(
        "h1",
        { "aria-live": "polite" },
        at < last ? `Expansion ${grouped(at + 1)} of ${grouped(last)}` : "The end",
      ),
      note(
        "Each safe square of a row is a child. The search goes on with the highest f, shown in green.",
      ),
      note(
        "Classic fills rows from the top. Improved fills the tightest row, with the queen that leaves the most room.",
      ),
      checkbox("Step back from dead ends", this.#backtrack, (backtrack) => {
        this.#backtrack = backtrack;
        this.stop();
        this.start();
      }),
    ];
  }
}
