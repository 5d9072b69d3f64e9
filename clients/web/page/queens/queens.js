// The Queens screen: a board to fill by hand, and a tab for each way to have it filled.

import { keepAddress } from "../lib/address.js";
import { button, card, choice, clamp, field, note, wholeNumber } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { Backtracking } from "./backtracking.js";
import { BestFirst } from "./best-first.js";
import { attackingPairs, QueensBoard, sameSquare } from "./board.js";
import { MinConflicts } from "./min-conflicts.js";
import { Solutions } from "./solutions.js";

const SIZES = { min: 1, max: 64 };

/** @typedef {"Solve" | "Backtracking" | "Best-first" | "Min-conflicts"} Tab */
/** @typedef {"fixed" | "blocked"} Piece */

/** @type {[Piece, string][]} */
const PIECES = [
  ["fixed", "Queen"],
  ["blocked", "Block"],
];

/** @type {(squares: Square[]) => string} */
const writeSquares = (squares) => squares.map((square) => square.join("-")).join("_");

/** @type {(text: string | null) => Square[]} */
const readSquares = (text) =>
  [...new Set(text?.match(/\d+-\d+/g))].map(
    (pair) => /** @type {Square} */ (pair.split("-").map(Number)),
  );

/** @param {QueensProblem} problem */
function standing({ n, fixed }) {
  const attacks = attackingPairs(fixed).length;
  if (attacks > 0) return `${counted(attacks, "pair")} of queens in each other's line.`;
  if (fixed.length === n) return "You solved it: no two queens attack each other.";
  if (fixed.length > 0)
    return `${fixed.length} of ${n} placed. Dots mark the squares under attack.`;
  return `Place ${counted(n, "queen")} so that no two share a row, a column or a diagonal.`;
}

export class Queens {
  /** @type {QueensProblem} */
  #problem = { n: 8, fixed: [], blocked: [] };
  #boards = [new QueensBoard(), new QueensBoard()];
  #tools = {
    Solve: new Solutions(() => this.#problem),
    Backtracking: new Backtracking(() => this.#problem),
    "Best-first": new BestFirst(() => this.#problem),
    "Min-conflicts": new MinConflicts(() => this.#problem),
  };
  /** @type {Tab} */
  #tab = "Solve";
  /** @type {Piece} */
  #piece = "fixed";

  title = () => `${this.#problem.n} queens`;
  steps = () => this.#tools[this.#tab].steps();

  /** @param {URLSearchParams} query */
  enter(query) {
    if (!query.has("n")) return this.#change({});
    this.#change({
      n: clamp(parseInt(query.get("n") ?? "") || 8, SIZES.min, SIZES.max),
      fixed: readSquares(query.get("fixed")),
      blocked: readSquares(query.get("blocked")),
    });
  }

  /** A count goes on for as long as the board stays the same. */
  leave() {
    if (this.#tab !== "Solve") this.#tools[this.#tab].stop();
  }

  /** @param {Partial<QueensProblem>} changes */
  #change(changes, tab = this.#tab) {
    const { n, ...squares } = { ...this.#problem, ...changes };
    const [fixed, blocked] = [squares.fixed, squares.blocked].map((list) =>
      list.filter((square) => Math.max(...square) < n),
    );
    this.leave();
    if (JSON.stringify(this.#problem) !== JSON.stringify({ n, fixed, blocked }))
      this.#tools.Solve.stop();
    this.#problem = { n, fixed, blocked };
    this.#tab = tab;
    this.#tools[tab].start();
    keepAddress("queens", { n, fixed: writeSquares(fixed), blocked: writeSquares(blocked) });
  }

  /** @type {(piece: Piece, square: Square) => void} */
  #toggle(piece, square) {
    const problem = { ...this.#problem };
    const had = problem[piece].some((each) => sameSquare(each, square));
    for (const [list] of PIECES)
      problem[list] = problem[list].filter((each) => !sameSquare(each, square));
    if (!had) problem[piece].push(square);
    this.#change(problem);
  }

  #renderStage() {
    /** @type {import("./board.js").Editing} */
    const editing = {
      pick: (square) => this.#toggle(this.#piece, square),
      pickOther: (square) => this.#toggle("blocked", square),
    };
    const boards = this.#tools[this.#tab].scenes().map((scene, index, all) => {
      const board = this.#boards[index].render(this.#problem, scene, editing);
      if (all.length === 1) return board;
      return h("section.card", {}, h("h1", {}, scene.title), board, scene.caption);
    });
    return h("div.stage", { class: boards.length > 1 && "pair" }, boards);
  }

  render() {
    const { n, fixed, blocked } = this.#problem;
    const names = /** @type {Tab[]} */ (Object.keys(this.#tools));
    const clear =
      fixed.length + blocked.length > 0 && (() => this.#change({ fixed: [], blocked: [] }));
    return [
      this.#renderStage(),
      h(
        "div.panel",
        {},
        h(
          "section.card",
          {},
          choice(
            "Tool",
            names.map((name) => [name, name]),
            this.#tab,
            (tab) => this.#change({}, tab),
            "tabs",
          ),
          h("div.tool", { key: this.#tab }, this.#tools[this.#tab].render()),
        ),
        card(
          h("p", { role: "status" }, standing(this.#problem)),
          h(
            "div.form",
            {},
            field(
              "Size",
              button("−", n > SIZES.min && (() => this.#change({ n: n - 1 })), {
                "aria-label": "Smaller",
              }),
              wholeNumber("Size", n, SIZES, (to) => this.#change({ n: to })),
              button("+", n < SIZES.max && (() => this.#change({ n: n + 1 })), {
                "aria-label": "Larger",
              }),
            ),
            field(
              "Place",
              choice("Place", PIECES, this.#piece, (piece) => (this.#piece = piece)),
              button("Clear", clear),
            ),
          ),
          note("Searches keep your black queens, and stay off blocked squares."),
        ),
      ),
    ];
  }
}
