// One expansion of best-first search, told in marks, sentences and a table.

import { h } from "../lib/dom.js";
import { counted, grouped } from "../lib/format.js";
import { sameSquare } from "./board.js";
import { leap, queensOf } from "./tracing.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Scene } from "./board.js" */

/** @type {Record<string, string>} */
const TERMS = {
  queens: "Queens",
  rows: "Rows",
  columns: "Columns",
  safe_squares: "Safe",
  room: "Room",
  centre: "Centre",
};

/** @type {(answer: QueensAnswer | null) => Expansion[]} */
export const traceOf = (answer) => /** @type {Expansion[]} */ (answer?.steps ?? []);

/** @type {(a: Placement, b: Placement) => Square[]} */
const onlyIn = (a, b) => queensOf(a).filter(([row, column]) => b[row] !== column);

/**
 * How the search came to expansion `at` from the one before.
 * @type {(trace: Expansion[], at: number) => {text: string, marks: NonNullable<Scene["marks"]>}}
 */
function arrival(trace, at) {
  if (at === 0) return { text: "", marks: [] };
  const { placement } = trace[at];
  const undone = onlyIn(trace[at - 1].placement, placement);
  const [placed] = onlyIn(placement, trace[at - 1].placement);
  const size = queensOf(placement).length;
  let parent = at - 1;
  while (queensOf(trace[parent].placement).length >= size) parent--;
  const { row, children } = trace[parent];
  const rank = children.findIndex(({ column }) => sameSquare([row, column], placed));
  const child = `column ${placed[1]} (f = ${grouped(children[rank].f)})`;
  const rows = undone.map(([each]) => each).join(", ");
  return {
    text:
      undone.length === 0
        ? `Row ${row} got its best child, ${child}. `
        : `After the dead end it took back ${counted(undone.length, "queen")} (${undone.length === 1 ? "row" : "rows"} ${rows}), and gave row ${row} its next best child, ${child}. `,
    marks: [
      ...undone.map((square) => ({ square, kind: "undone" })),
      { square: placed, kind: "placed" },
    ],
  };
}

/** @type {(step: Expansion, heuristic: Heuristic) => string} */
function weighing({ row, children, dropped }, heuristic) {
  const safe = children.length + dropped.length;
  const which = `Row ${row}, the ${heuristic === "classic" ? "next" : "tightest"},`;
  if (safe === 0) return `${which} has no safe square: a dead end.`;
  const has = `${which} has ${counted(safe, "safe square")}`;
  if (children.length === 0)
    return `${has}, but ${safe === 1 ? "it is" : "all are"} dropped: a dead end.`;
  const less = dropped.length > 0 ? `, ${dropped.length} of them dropped` : "";
  return `${has}${less}. The highest f is at column ${children[0].column}.`;
}

/** @type {(step: Expansion) => Child} */
function table({ children, dropped }) {
  const terms = Object.keys(children[0]?.terms ?? {});
  /** @type {(text: string) => Child} */
  const heading = (text) => h("th", { scope: "col" }, text);
  /** @type {(column: number, kind: string, ...cells: Child[]) => Child} */
  const line = (column, kind, ...cells) =>
    h("tr", { class: kind }, h("th", { scope: "row" }, `${column}`), cells);
  if (children.length + dropped.length === 0) return false;
  return h(
    "table.children",
    {},
    h(
      "tr",
      {},
      ["Col.", terms.length > 0 ? "f" : "Why"].map(heading),
      terms.map((term, index) => heading(`${index ? "+" : "="} ${TERMS[term] ?? term}`)),
    ),
    children.map(({ column, f, terms: values }, rank) =>
      line(
        column,
        rank ? "child" : "chosen",
        ...[f, ...Object.values(values)].map((value) => h("td", {}, grouped(value))),
      ),
    ),
    dropped.map(({ column, starves, line: starved }) =>
      line(
        column,
        "dropped",
        h("td", { colspan: terms.length + 1 }, `Leaves ${starves} ${starved} no safe square`),
      ),
    ),
  );
}

/** @type {(answer: QueensAnswer, backtrack: boolean) => string} */
function finish(answer, backtrack) {
  const trace = traceOf(answer);
  const last = trace.at(-1);
  if (answer.steps_truncated)
    return leap(answer, counted(answer.nodes - trace.length, "more expansion"));
  if (answer.result === "solved")
    return last ? `Row ${last.row} got the last queen: solved.` : "Your queens solve it.";
  if (answer.result === "impossible")
    return last ? "Every child has failed: there is no solution." : "Your queens are in line.";
  return backtrack ? "Its time ran out here." : "It may not step back, so it ends here.";
}

/**
 * Past the last expansion, it shows how the search ended.
 * @type {(answer: QueensAnswer, at: number, heuristic: Heuristic, backtrack: boolean) => Scene}
 */
export function explain(answer, at, heuristic, backtrack) {
  const trace = traceOf(answer);
  const step = trace.at(at);
  /** @param {string} text */
  const sentence = (text) => h("p.sentence", { "aria-live": "polite" }, text);
  if (!step)
    return {
      placement: answer.solution ?? answer.partial,
      caption: [sentence(finish(answer, backtrack))],
    };
  const { text, marks } = arrival(trace, at);
  /** @type {(column: number, kind: string, label: string) => NonNullable<Scene["marks"]>[0]} */
  const mark = (column, kind, label) => ({ square: [step.row, column], kind, label });
  return {
    placement: step.placement,
    row: step.row,
    marks: [
      ...marks,
      ...step.children.map(({ column, f }, rank) =>
        mark(column, rank ? "child" : "chosen", `${f}`),
      ),
      ...step.dropped.map(({ column }) => mark(column, "dropped", "×")),
    ],
    caption: [sentence(text + weighing(step, heuristic)), table(step)],
  };
}
