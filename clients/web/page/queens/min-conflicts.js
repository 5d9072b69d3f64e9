// Min-conflicts, one move at a time, with a plot of its conflicts.

import { button, clamp, note, row } from "../lib/controls.js";
import { h, redraw } from "../lib/dom.js";
import { counted, grouped } from "../lib/format.js";
import { Job } from "../lib/job.js";
import { Playback } from "../lib/playback.js";
import { ending, traceRequest } from "./tracing.js";

const PLOT = { width: 400, height: 110, left: 28, right: 8, top: 8, bottom: 18 };

/** @type {(step: Repair) => number} */
const conflictsAfter = ({ conflicts, attacks, placement, row: at, column }) =>
  conflicts - (attacks[placement[at]] ?? 0) + (attacks[column] ?? 0);

/** @type {(trace: Repair[], end: number, steps: import("../lib/view.js").Steps) => import("../lib/dom.js").Child} */
function plot(trace, end, { at, last, go }) {
  const { width, height, left, right, top, bottom } = PLOT;
  const values = [...trace.map(({ conflicts }) => conflicts), end];
  const most = Math.max(1, ...values);
  /** @param {number} step */
  const x = (step) => left + (step / last) * (width - left - right);
  /** @param {number} value */
  const y = (value) => top + (1 - value / most) * (height - top - bottom);
  /** @param {PointerEvent} event */
  const seek = (event) => {
    if (!event.buttons) return;
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const across = ((event.clientX - box.left) / box.width) * width;
    go(clamp(Math.round(((across - left) / (width - left - right)) * last), 0, last));
    redraw();
  };
  const deals = trace.flatMap(({ dealt }, step) => (dealt && step > 0 ? [step] : []));
  return h(
    "svg.plot",
    {
      key: "plot",
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": `Conflicts at each step, from ${values[0]} to ${end}`,
      onpointerdown: seek,
      onpointermove: seek,
    },
    h("path.axis", { d: `M${left} ${top}V${y(0)}H${x(last)}` }),
    h("path.deals", { d: deals.map((step) => `M${x(step)} ${top}V${y(0)}`).join("") }),
    [0, most].map((value) => h("text", { x: left - 5, y: y(value) + 4 }, `${value}`)),
    h("text", { x: x(last), y: height - 3 }, `conflicts over ${counted(last, "step")}`),
    h("polyline", { points: values.map((value, step) => `${x(step)},${y(value)}`).join(" ") }),
    h("circle", { cx: x(at), cy: y(values[at]), r: 4.5 }),
  );
}

/** @type {(step: Repair, first: boolean) => string} */
function sentence(step, first) {
  const { placement, row: at, column, attacks, dealt } = step;
  const start = first
    ? "Each row has got a queen at random. "
    : "It had stopped improving, so the queens have been dealt again. ";
  const ties = attacks.filter((each) => each === attacks[column]).length;
  const drawn = ties > 1 ? `, drawn from ${ties} equals` : "";
  const move =
    column === placement[at]
      ? `No square of her row has fewer, and she stays${drawn}.`
      : `She goes to column ${column}, which has ${attacks[column]}${drawn}.`;
  const attackers = counted(attacks[placement[at]] ?? 0, "attacker");
  return `${dealt ? start : ""}The queen of row ${at} has ${attackers}. ${move}`;
}

export class MinConflicts {
  #job = new Job("queens.solve");
  #playback = new Playback();
  #seed = 1;

  /** @param {() => QueensProblem} problem */
  constructor(problem) {
    this.problem = problem;
  }

  get #trace() {
    return /** @type {Repair[]} */ (this.#job.result?.steps ?? []);
  }

  async start() {
    this.stop();
    const fields = { ...traceRequest(this.problem(), "min-conflicts"), seed: this.#seed };
    if (await this.#job.start(fields)) this.#playback.reset(this.#trace.length);
  }

  stop() {
    this.#job.clear();
    this.#playback.reset(0);
  }

  steps = () => this.#playback.steps();

  /** @returns {import("./board.js").Scene[]} */
  scenes() {
    const step = this.#trace.at(this.#playback.at);
    if (!step) {
      const last = this.#trace.at(-1);
      const moved = last?.placement.map((column, at) => (at === last.row ? last.column : column));
      return [{ placement: this.#job.result?.solution ?? moved }];
    }
    const marks = step.attacks.flatMap((attacks, column) => {
      const own = column === step.placement[step.row];
      const kind = column === step.column ? "chosen" : own ? "placed" : "child";
      const square = /** @type {Square} */ ([step.row, column]);
      return attacks === null ? [] : [{ square, kind, label: own ? "" : `${attacks}` }];
    });
    return [{ placement: step.placement, row: step.row, marks, plain: true }];
  }

  render() {
    const { at, last } = this.#playback;
    const trace = this.#trace;
    const answer = this.#job.result;
    const end = answer?.result === "solved" || last === 0 ? 0 : conflictsAfter(trace[last - 1]);
    const endings = {
      solved: "No queen attacks another: solved.",
      impossible: "Your queens and blocks leave no solution.",
      unknown: "It gives up here. It can never show that there is no solution.",
    };
    const step = trace.at(at);
    const again = () => {
      this.#seed++;
      this.start();
    };
    return [
      this.#playback.stepper(),
      h(
        "h1",
        {},
        step
          ? `Step ${grouped(at + 1)} of ${grouped(last)}: ${counted(step.conflicts, "conflict")}`
          : "The end",
      ),
      h(
        "p.sentence",
        { "aria-live": "polite" },
        step ? sentence(step, at === 0) : answer && endings[answer.result],
      ),
      last > 0 && plot(trace, end, this.steps()),
      this.#playback.slider(),
      row(button("Start from another deal", again)),
      note(
        "It picks an attacked queen at random, and moves her to the square of her row with the fewest attackers. A conflict is a pair of queens in line.",
      ),
      answer ? note(ending(answer, "move")) : this.#job.status("Searching"),
    ];
  }
}
