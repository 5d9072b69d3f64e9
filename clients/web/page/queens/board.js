// The chessboard, with its queens, their attacks, and the squares that a search is weighing.

import { CELL, Cursor, place } from "../lib/cursor.js";
import { h } from "../lib/dom.js";
import { range } from "../lib/format.js";

/**
 * @typedef {object} Scene
 * @property {Placement} [placement] queens besides the fixed ones
 * @property {number} [row] the one being filled
 * @property {boolean} [plain] with no dots on attacked squares
 * @property {string} [title] where there are several boards
 * @property {import("../lib/dom.js").Child[]} [caption]
 * @property {{square: Square, kind: string, label?: string}[]} [marks]
 *
 * @typedef {{pick: (square: Square) => void, pickOther: (square: Square) => void}} Editing
 */

/** @type {(a: Square, b: Square) => boolean} */
export const sameSquare = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @type {(a: Square, b: Square) => boolean} */
const inLine = ([row, column], [otherRow, otherColumn]) =>
  row === otherRow ||
  column === otherColumn ||
  Math.abs(row - otherRow) === Math.abs(column - otherColumn);

/** @type {(queens: Square[]) => [Square, Square][]} */
export const attackingPairs = (queens) =>
  queens.flatMap((a, index) =>
    queens
      .slice(index + 1)
      .filter((b) => inLine(a, b))
      .map((b) => /** @type {[Square, Square]} */ ([a, b])),
  );

/** @type {(square: Square) => string} */
const centre = ([row, column]) => `${column * CELL} ${row * CELL}`;

/** @type {(squares: Square[], shape: string) => string} */
const pathOver = (squares, shape) => squares.map((square) => `M${centre(square)}${shape}`).join("");

const WHOLE_SQUARE = "m-50-50h100v100h-100z";
const MAX_LABELS = 16;

/**
 * Which queens stand where, and what they attack.
 * @param {QueensProblem} problem
 * @param {Placement} placement
 */
function survey({ n, fixed, blocked }, placement) {
  const indexes = range(0, n - 1);
  const squares = indexes.flatMap((row) =>
    indexes.map((column) => /** @type {Square} */ ([row, column])),
  );
  const found = squares.filter(
    (square) =>
      placement[square[0]] === square[1] && !fixed.some((each) => sameSquare(each, square)),
  );
  const queens = [...fixed, ...found];
  const pairs = attackingPairs(queens);
  const clashing = new Set(pairs.flat());
  const taken = new Set([...queens, ...blocked].map(String));
  const solved = queens.length === n && pairs.length === 0;
  const attacked = solved
    ? []
    : squares.filter(
        (square) => !taken.has(String(square)) && queens.some((queen) => inLine(queen, square)),
      );

  return { squares, queens, pairs, clashing, attacked };
}

export class QueensBoard {
  #cursor = new Cursor();

  /** @type {(problem: QueensProblem, scene: Scene, editing: Editing) => import("../lib/dom.js").Child} */
  render({ n, fixed, blocked }, { placement = [], marks = [], row: filling, plain }, editing) {
    const { squares, queens, pairs, clashing, attacked } = survey({ n, fixed, blocked }, placement);
    /** @type {import("../lib/cursor.js").Grid} */
    const grid = {
      width: n,
      height: n,
      pick: ({ x, y }) => editing.pick([y, x]),
      pickOther: ({ x, y }) => editing.pickOther([y, x]),
      describe({ x, y }) {
        const [what = "free"] =
          Object.entries({ queen: queens, blocked, attacked }).find(([, list]) =>
            list.some((square) => sameSquare(square, [y, x])),
          ) ?? [];
        return `row ${y}, column ${x}, ${what}`;
      },
    };
    const margin = n * 4.5;
    const corner = -CELL / 2;
    const labelled = range(0, n - 1).filter((index) => index % Math.ceil(n / MAX_LABELS) === 0);
    const pointed = this.#cursor.pointed;
    const drawing = [
      h("rect.light", { x: corner, y: corner, width: n * CELL, height: n * CELL }),
      h("path.dark", {
        d: pathOver(
          squares.filter(([row, column]) => (row + column) % 2),
          WHOLE_SQUARE,
        ),
      }),
      h("path.attacked", { d: pathOver(plain ? [] : attacked, "h0") }),
      h("path.blocked", { d: pathOver(blocked, WHOLE_SQUARE) }),
      h("path.crosses", { d: pathOver(blocked, "m-18-18 36 36m0-36-36 36") }),
      h(
        "g.axes",
        { "font-size": n * 2.6 },
        labelled.map((index) => h("text", { x: index * CELL, y: corner - margin / 2 }, `${index}`)),
        labelled.map((index) => h("text", { x: corner - margin / 2, y: index * CELL }, `${index}`)),
      ),
      h(
        "g",
        {},
        marks.map(({ square: [y, x], kind, label = "" }) =>
          h(
            "g.weighed",
            { class: kind, transform: place({ x, y }) },
            h("rect", { x: corner, y: corner, width: CELL, height: CELL }),
            kind === "undone" && h("use", { href: "#queen" }),
            h("text", { "font-size": Math.min(42, 140 / (label.length || 1)) }, label),
          ),
        ),
      ),
      filling !== undefined &&
        h("rect.filling", { x: corner, y: corner + filling * CELL, width: n * CELL, height: CELL }),
      h("path.clashes", { d: pairs.map(([a, b]) => `M${centre(a)}L${centre(b)}`).join("") }),
      h(
        "g",
        {},
        queens.map((square, index) =>
          h("use.queen", {
            href: "#queen",
            class: clashing.has(square) ? "clashing" : index < fixed.length ? "fixed" : "found",
            transform: place({ x: square[1], y: square[0] }),
          }),
        ),
      ),
      pointed &&
        pointed.x < n &&
        pointed.y < n &&
        h("path.pointed", { d: pathOver([[pointed.y, pointed.x]], WHOLE_SQUARE) }),
      this.#cursor.ring(grid),
    ];
    const side = n * CELL + margin;
    return h(
      "svg.board.chess",
      {
        viewBox: `${corner - margin} ${corner - margin} ${side} ${side}`,
        class: n > MAX_LABELS && "crowded",
        "aria-label": "Board. Arrows move, Enter places a queen, X blocks a square.",
        ...this.#cursor.props(grid),
      },
      h("g", { "aria-hidden": true }, drawing),
    );
  }
}
