// Finds one solution, counts them all, or pages through them.

import { button, checkbox, note, primary, row, stepper } from "../lib/controls.js";
import { h, redraw } from "../lib/dom.js";
import { counted, duration, grouped } from "../lib/format.js";
import { Job } from "../lib/job.js";
import { link } from "../lib/link.js";

const SOLVE_MS = 20000;
const RANDOM_TRIES = 3;

export class Solutions {
  #solve = new Job("queens.solve");
  #count = new Job("queens.count");
  #list = new Job("queens.list");
  #unique = false;
  /**
   * Those that Solve has shown, the latest last.
   * @type {number[][]}
   */
  #found = [];
  #foundAll = false;
  /** @type {{solutions: number[][], more: boolean, at: number} | null} */
  #listed = null;

  /** @param {() => QueensProblem} problem */
  constructor(problem) {
    this.problem = problem;
  }

  start() {}

  stop() {
    for (const job of [this.#solve, this.#count, this.#list]) job.clear();
    [this.#listed, this.#found, this.#foundAll] = [null, [], false];
  }

  /** @returns {import("./board.js").Scene[]} */
  scenes() {
    return [{ placement: this.#listed?.solutions[this.#listed.at] ?? this.#found.at(-1) }];
  }

  /** One that has not been shown. */
  async #findOne() {
    this.#list.clear();
    this.#listed = null;
    const time_ms = Math.min(SOLVE_MS, link.limits.search_ms);
    /** @param {number[]} solution */
    const isNew = (solution) => !this.#found.some((each) => `${each}` === `${solution}`);
    for (let tries = 0; tries < RANDOM_TRIES; tries++) {
      const seed = Math.floor(Math.random() * 2 ** 31);
      const { solution } = (await this.#solve.start({ ...this.problem(), seed, time_ms })) ?? {};
      if (!solution) return;
      if (isNew(solution)) return void this.#show(solution);
    }
    // So many repeats mean few solutions, and a list will show whether any is left.
    for (let after; ;) {
      const page = await this.#list.start({ ...this.problem(), unique: false, after });
      if (!page) return;
      const solution = page.solutions.find(isNew);
      if (solution || !page.more) return void this.#show(solution);
      after = page.solutions.at(-1);
    }
  }

  /** @param {number[] | undefined} solution */
  #show(solution) {
    if (solution) this.#found.push(solution);
    else this.#foundAll = true;
    redraw();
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
    [this.#listed, this.#found, this.#foundAll] = [null, [], false];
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
    const { length } = this.#found;
    if (this.#foundAll)
      return [
        h("h1", {}, length === 1 ? "This is the only solution" : `You have seen all ${length}`),
      ];
    return [
      length > 0 && h("h1", {}, length === 1 ? "Solved" : `Solved, ${length} different ways`),
    ];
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
        primary(
          this.#found.length > 0 ? "Another" : "Solve",
          !this.#foundAll && (() => this.#findOne()),
          {
            key: "solve",
          },
        ),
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
