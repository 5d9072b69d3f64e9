// Finds one solution, counts them all, or pages through them.

import { button, checkbox, note, primary, row, stepper } from "../lib/controls.js";
import { h, redraw } from "../lib/dom.js";
import { counted, duration, grouped } from "../lib/format.js";
import { Job } from "../lib/job.js";
import { link } from "../lib/link.js";

const SOLVE_MS = 20000;

export class Solutions {
  #solve = new Job("queens.solve");
  #count = new Job("queens.count");
  #list = new Job("queens.list");
  #unique = false;
  /** @type {{solutions: number[][], more: boolean, at: number} | null} */
  #listed = null;

  /** @param {() => QueensProblem} problem */
  constructor(problem) {
    this.problem = problem;
  }

  start() {}

  stop() {
    for (const job of [this.#solve, this.#count, this.#list]) job.clear();
    this.#listed = null;
  }

  /** @returns {import("./board.js").Scene[]} */
  scenes() {
    return [
      { placement: this.#listed?.solutions[this.#listed.at] ?? this.#solve.result?.solution },
    ];
  }

  #findOne() {
    this.#list.clear();
    this.#listed = null;
    const time_ms = Math.min(SOLVE_MS, link.limits.search_ms);
    this.#solve.start({ ...this.problem(), seed: Math.floor(Math.random() * 2 ** 31), time_ms });
  }

  /** Fetches the page after those that we have. */
  async #listMore() {
    const had = this.#listed?.solutions ?? [];
    const page = await this.#list.start({
      ...this.problem(),
      unique: this.#unique,
      after: had.at(-1),
    });
    if (page)
      this.#listed = {
        solutions: [...had, ...page.solutions],
        more: page.more,
        at: this.#listed?.at ?? 0,
      };
    redraw();
  }

  #listAfresh() {
    this.#solve.clear();
    this.#listed = null;
    this.#listMore();
  }

  /** @returns {import("../lib/view.js").Steps | null} */
  steps() {
    const listed = this.#listed;
    if (!listed?.solutions.length) return null;
    const last = listed.solutions.length - 1;
    return {
      at: listed.at,
      last,
      go: (at) => {
        listed.at = at;
        if (at === last && listed.more && !this.#list.running) this.#listMore();
      },
    };
  }

  #renderFound() {
    const steps = this.steps();
    const result = this.#solve.result?.result;
    if (steps) {
      const known = `${grouped(steps.last + 1)}${this.#listed?.more ? " so far" : ""}`;
      return [h("h1", {}, `Solution ${grouped(steps.at + 1)} of ${known}`), stepper(steps)];
    }
    if (result === "impossible" || this.#listed) return [h("h1", {}, "There is no solution")];
    if (result === "unknown") return [note("No solution was found in the time allowed.")];
    return [result && h("h1", {}, "Solved")];
  }

  #renderCount() {
    if (!this.#count.result) return this.#count.status("Counting");
    const { count, unique, ms } = this.#count.result;
    const apart =
      unique === undefined ? "" : `${grouped(unique)} apart from rotations and reflections. `;
    return h(
      "div.figure",
      { role: "status" },
      h("b", {}, counted(count, "solution")),
      `${apart}Counted in ${duration(ms)}.`,
    );
  }

  render() {
    return [
      row(
        primary(this.#solve.result?.solution ? "Another" : "Solve", () => this.#findOne(), {
          key: "solve",
        }),
        button("Count all", !this.#count.running && (() => this.#count.start(this.problem()))),
        button("Browse all", () => this.#listAfresh()),
      ),
      this.#solve.status("Solving"),
      h("div.tool", { "aria-live": "polite" }, this.#renderFound()),
      !!this.#listed &&
        checkbox("Skip rotations and reflections", this.#unique, (unique) => {
          this.#unique = unique;
          this.#listAfresh();
        }),
      this.#list.status("Listing"),
      this.#renderCount(),
    ];
  }
}
