// A game under study, to and from the query of its address.

import { EMPTY, RULES, SIDES } from "../gomoku/position.js";
import { addressOf } from "../lib/address.js";
import { clamp } from "../lib/controls.js";

/** @typedef {Partial<Record<Color, string>>} Names */

/** @type {(position: Position, names: Names) => import("../lib/address.js").Query} */
export const studyQuery = ({ rule, width, height, black, white, first, moves }, names) => ({
  rule,
  size: width === height ? width : `${width}x${height}`,
  black: black.join(""),
  white: white.join(""),
  first: first === "white" ? first : undefined,
  moves: moves.join("_"),
  black_name: names.black,
  white_name: names.white,
});

/** @type {(position: Position, names: Names, result?: string) => string} `result` as SGF has it */
export const studyAddress = (position, names, result) =>
  addressOf("study", { ...studyQuery(position, names), result });

/**
 * As SGF has it, for a game that has ended off the board.
 * @type {(state: State) => string | undefined}
 */
export function statedResult({ status, winner, reason }) {
  if (status !== "over" || reason === "five" || reason === "full") return undefined;
  const way = { resign: "R", time: "T" }[String(reason)] ?? "";
  return winner ? `${winner === "black" ? "B" : "W"}+${way}` : "0";
}

/** @type {(query: URLSearchParams) => {position: Position, names: Names, fifths: Point[]}} */
export function readStudyQuery(query) {
  /** @param {string} name */
  const text = (name) => query.get(name)?.toLowerCase() ?? "";
  /** @param {string} name */
  const points = (name) => [...(text(name).match(/pass|[a-z]\d+/g) ?? [])];
  const [width, height = width] = text("size")
    .split("x")
    .map((side) => clamp(parseInt(side) || EMPTY.width, SIDES.min, SIDES.max));
  return {
    position: {
      rule: Object.hasOwn(RULES, text("rule")) ? /** @type {Rule} */ (text("rule")) : EMPTY.rule,
      width,
      height,
      black: points("black"),
      white: points("white"),
      first: text("first") === "white" ? "white" : "black",
      moves: points("moves"),
    },
    fifths: points("fifths").filter((point) => point !== "pass"),
    names: {
      black: query.get("black_name") ?? undefined,
      white: query.get("white_name") ?? undefined,
    },
  };
}
