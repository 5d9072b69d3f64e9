// Which first moves the analysis weighs, for preparing an opening.

import { checkbox, row, select } from "../lib/controls.js";

/** @typedef {"" | "only" | "exclude"} Filter */

/** @type {[Filter, string][]} */
const FILTERS = [
  ["", "Any move"],
  ["only", "Only marked"],
  ["exclude", "Not marked"],
];

export class FirstMoves {
  #distinct = false;
  #balance = false;
  /** @type {Filter} */
  #filter = "";
  /** @type {Point[]} */
  #marked = [];
  #position = "";

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /**
   * Marks belong to one position.
   * @param {Position} position
   */
  follow(position) {
    const shown = JSON.stringify(position);
    if (shown !== this.#position) [this.#position, this.#filter, this.#marked] = [shown, "", []];
  }

  /** For `position.analyze`. */
  get fields() {
    const filter = this.#marked.length > 0 && { [this.#filter]: this.#marked };
    return { distinct: this.#distinct, balance: this.#balance, ...filter };
  }

  /** Whether the first line is the best that there is, and so speaks for the position. */
  get findsTheBest() {
    return !this.#balance && this.#marked.length === 0;
  }

  get title() {
    return this.#balance ? "Most even lines" : "Best lines";
  }

  /**
   * While a filter is chosen, the board marks points and plays none.
   * @param {(point: Point) => boolean} isLegal
   * @returns {Partial<import("../gomoku/board.js").Scene>}
   */
  scene(isLegal) {
    if (!this.#filter) return {};
    /** @param {Point} point */
    const pick = (point) => {
      if (!isLegal(point)) return;
      const others = this.#marked.filter((each) => each !== point);
      this.#marked = others.length < this.#marked.length ? others : [...others, point];
      this.onChange();
    };
    const label = this.#filter === "only" ? "?" : "×";
    const marks = this.#marked.map((point) => ({ point, kind: "second marked", label }));
    return { pick, marks, placing: null };
  }

  render() {
    /** @type {<T>(set: (value: T) => unknown) => (value: T) => void} */
    const changing = (set) => (value) => {
      set(value);
      this.onChange();
    };
    /** @param {Filter} filter */
    const choose = (filter) => ([this.#filter, this.#marked] = [filter, []]);
    return [
      row(
        checkbox(
          "No mirrors",
          this.#distinct,
          changing((/** @type {boolean} */ on) => (this.#distinct = on)),
        ),
        checkbox(
          "Most even",
          this.#balance,
          changing((/** @type {boolean} */ on) => (this.#balance = on)),
        ),
        select("First moves", FILTERS, this.#filter, changing(choose)),
      ),
    ];
  }
}
