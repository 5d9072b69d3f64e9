// What the three textbook searches share: asking for a trace, and saying how the search ended.

import { counted } from "../lib/format.js";
import { link } from "../lib/link.js";

const TRACE_MS = 5000;

/** @type {(problem: QueensProblem, method: string) => Ops["queens.solve"][0]} */
export const traceRequest = (problem, method) => ({
  ...problem,
  method,
  trace: true,
  time_ms: Math.min(TRACE_MS, link.limits.search_ms),
});

/** @type {(answer: QueensAnswer, node: string) => string} */
export function ending({ result, nodes }, node) {
  const how = { solved: "finds a solution", impossible: "finds no solution", unknown: "gives up" }[
    result
  ];
  return `This search ${how} after ${counted(nodes, node)}.`;
}

/**
 * For the step from the end of a trace that was cut short to the end of its search.
 * @type {(answer: QueensAnswer, skipped: string) => string}
 */
export function leap({ result }, skipped) {
  const end = {
    solved: "to this solution",
    impossible: "and found no solution",
    unknown: "and stood here when its time ran out",
  }[result];
  return `The trace holds no more. The search went on for ${skipped}, ${end}.`;
}

/** @type {(placement: Placement) => Square[]} */
export const queensOf = (placement) =>
  placement.flatMap((column, row) => (column === null ? [] : [[row, column]]));
