// Sets up a position stone by stone.

import { sizeField } from "../gomoku/controls.js";
import { cellOf, COLORS, EMPTY, RULE_CHOICES, stonesOf } from "../gomoku/position.js";
import { button, choice, field, note, row } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { capital } from "../lib/format.js";

/** @type {[Color, string][]} */
const COLOR_CHOICES = COLORS.map((color) => [color, capital(color)]);

export class Editor {
  /** @type {Color} */
  #color = "black";

  /** @param {import("./notebook.js").Notebook} notebook */
  constructor(notebook) {
    this.notebook = notebook;
  }

  /**
   * The position shown, with its moves turned into set-up stones.
   * @returns {Position}
   */
  #flattened() {
    const { position, turn } = this.notebook;
    const stones = [...stonesOf(position)];
    const [black, white] = COLORS.map((color) =>
      stones.filter(([, stone]) => stone.color === color).map(([point]) => point),
    );
    return { ...position, black, white, first: turn, moves: [] };
  }

  /** @param {Point} point */
  #toggle(point) {
    const position = this.#flattened();
    const had = position[this.#color].includes(point);
    for (const color of COLORS) position[color] = position[color].filter((each) => each !== point);
    if (!had) position[this.#color].push(point);
    this.notebook.load(position);
  }

  /**
   * Stones that no longer fit are dropped.
   * @param {{width: number, height: number}} size
   */
  #resize(size) {
    const { game, names } = this.notebook.page;
    /** @param {Point} point */
    const fits = (point) => {
      const { x, y } = cellOf(point, size.height);
      return point === "pass" || (x < size.width && y >= 0);
    };
    const { black, white, ...rest } = game.moves.every(fits) ? game : this.#flattened();
    this.notebook.load(
      { ...rest, ...size, black: black.filter(fits), white: white.filter(fits) },
      names,
    );
  }

  /** @returns {Partial<import("../gomoku/board.js").Scene>} */
  scene() {
    return { placing: this.#color, forbidden: [], pick: (point) => this.#toggle(point) };
  }

  render() {
    const { notebook } = this;
    const { game, names } = notebook.page;
    const { rule, width, height } = game;
    return [
      h(
        "div.form",
        {},
        field(
          "Place",
          choice("Place", COLOR_CHOICES, this.#color, (color) => (this.#color = color)),
        ),
        note("Pick a point to add a stone, and again to remove it."),
        field(
          "To move",
          choice("To move", COLOR_CHOICES, notebook.turn, (first) =>
            notebook.load({ ...this.#flattened(), first }),
          ),
        ),
        field(
          "Rule",
          choice("Rule", RULE_CHOICES, rule, (to) => notebook.load({ ...game, rule: to }, names)),
        ),
        sizeField(game, (size) => this.#resize(size)),
      ),
      row(button("Clear the board", () => notebook.load({ ...EMPTY, rule, width, height }))),
    ];
  }
}
