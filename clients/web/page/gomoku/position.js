// Points and positions. The rules are the server's: nothing here judges a move.

import { capital, percent } from "../lib/format.js";

/** @import { Cell } from "../lib/cursor.js" */

export const SIDES = { min: 5, max: 26 };
export const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** @type {Color[]} */
export const COLORS = ["black", "white"];

/** @type {Record<Rule, string>} */
export const RULES = {
  freestyle: "Five or more in a row wins.",
  standard: "Exactly five in a row wins.",
  renju: "Black may not make a double three, a double four or six in a row.",
  caro: "Exactly five wins, unless both of its ends are blocked.",
  "caro-overline": "Five wins unless both of its ends are blocked; six or more always win.",
};

/** @type {[Rule, string][]} */
export const RULE_CHOICES = Object.keys(RULES).map((rule) => [
  /** @type {Rule} */ (rule),
  capital(rule),
]);

/** @type {Position} */
export const EMPTY = {
  rule: "freestyle",
  width: 15,
  height: 15,
  black: [],
  white: [],
  first: "black",
  moves: [],
};

/** @type {(color: Color) => Color} */
export const other = (color) => (color === "black" ? "white" : "black");

/**
 * Who plays `moves[index]`.
 * @type {(position: Position, index: number) => Color}
 */
export const moverOf = ({ first }, index) => (index % 2 ? other(first) : first);

/** @type {(point: Point, height: number) => Cell} */
export const cellOf = (point, height) => ({
  x: LETTERS.indexOf(point[0]),
  y: height - Number(point.slice(1)),
});

/** @type {(cell: Cell, height: number) => Point} */
export const pointOf = ({ x, y }, height) => LETTERS[x] + (height - y);

/** @type {(point: Point, zone: Zone) => boolean} */
export function isInZone(point, { inside, outside }) {
  /** @param {Point[]} corners */
  const within = (corners) => {
    const [low, high, cell] = [...corners, point].map((each) => cellOf(each, 0));
    return low.x <= cell.x && cell.x <= high.x && high.y <= cell.y && cell.y <= low.y;
  };
  return (!inside || within(inside)) && !(outside && within(outside));
}

/**
 * Only the fields that the server takes as a position.
 * @type {(position: Position, moves?: Point[]) => Position}
 */
export function positionOf(position, moves = position.moves) {
  const { rule, width, height, black, white, first } = position;
  return { rule, width, height, black, white, first, moves };
}

/**
 * Set-up stones have the number 0.
 * @type {(position: Position) => Map<Point, {color: Color, number: number}>}
 */
export function stonesOf(position) {
  const stones = new Map();
  for (const color of COLORS)
    for (const point of position[color]) stones.set(point, { color, number: 0 });
  position.moves.forEach((move, index) => {
    if (move !== "pass") stones.set(move, { color: moverOf(position, index), number: index + 1 });
  });
  return stones;
}

/**
 * For the side that moves. `win_in` counts both sides' stones, and people count their own.
 * @type {(evaluation: Evaluation) => string}
 */
export function chances({ win_in: plies, win_rate: rate }) {
  if (plies) return `${plies > 0 ? "wins" : "loses"} in ${Math.ceil(Math.abs(plies) / 2)}`;
  return percent(rate ?? 0.5);
}

/** @type {(state: State) => string} */
export function outcome({ winner, reason }) {
  if (reason === "aborted") return "A side did not make its first move in time";
  if (reason === "full") return "Drawn: the board is full";
  const how = {
    resign: "by resignation",
    time: "on time",
    forfeit: "by forfeit",
    adjudicated: "by the organiser's decision",
  }[String(reason)];
  if (!winner) return `Drawn ${how ?? "by agreement"}`;
  return `${capital(winner)} wins ${how ?? "with five in a row"}`;
}
