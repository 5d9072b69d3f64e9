// Sets up a position stone by stone. Where the study has moves, the edits are a variation of their
// own, so nothing is lost to them.

import { sizeField } from "../gomoku/controls.js";
import { cellOf, COLORS, EMPTY, other, RULE_CHOICES, stonesOf } from "../gomoku/position.js";
import { button, choice, field, note, row } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { toast } from "../lib/notices.js";
import * as trees from "./tree.js";

/** @type {[Color, string][]} */
const COLOR_CHOICES = COLORS.map((color) => [color, capital(color)]);

export class Editor {
  /** @type {Color} */
  #color = "black";
  /** Changes when a size is refused, so that the fields show the real one again. */
  #refusals = 0;

  /** @param {import("./notebook.js").Notebook} notebook */
  constructor(notebook) {
    this.notebook = notebook;
  }

  /** @type {(stones: Remarks["setup"], turn: Color) => void} */
  #setUp(stones, turn) {
    const { notebook } = this;
    let { tree, path } = notebook.page;
    let { node } = notebook;
    if (node.move || node.children.length > 0) {
      node = trees.nodeOf(null, node.color);
      [tree, path] = trees.withChild(tree, path, node, false);
    }
    const before = stonesOf(trees.positionAfter(tree, trees.nodesAlong(tree, path).slice(0, -1)));
    const edits = Object.entries({ ...node.remarks.setup, ...stones });
    const setup = edits.filter(([point, stone]) => stone !== (before.get(point)?.color ?? "empty"));
    const properties = { ...node.remarks.properties, PL: [turn === "black" ? "B" : "W"] };
    tree = trees.remarked(tree, path, { setup: Object.fromEntries(setup), properties });
    if (path.length === 0)
      tree = { ...tree, first: turn, root: { ...tree.root, color: other(turn) } };
    notebook.edit({ tree, path, growing: false });
  }

  /** @param {Point} point */
  #toggle(point) {
    const { position, turn } = this.notebook;
    const had = stonesOf(position).get(point)?.color === this.#color;
    this.#setUp({ [point]: had ? "empty" : this.#color }, turn);
  }

  /** @param {{width: number, height: number}} size */
  #resize(size) {
    const { tree } = this.notebook.page;
    /** @param {Point} point */
    const sticksOut = (point) => {
      const { x, y } = cellOf(point, size.height);
      return point !== "pass" && (x >= size.width || y < 0);
    };
    for (const { move, remarks } of trees.everyNode(tree.root)) {
      const { setup, labels, marks } = remarks;
      const lost = [move ?? "pass", ...Object.keys({ ...setup, ...labels, ...marks })].find(
        sticksOut,
      );
      if (!lost) continue;
      this.#refusals++;
      return toast(
        `${lost} would be off a ${size.width}×${size.height} board. Start a new study for that size.`,
      );
    }
    this.notebook.edit({ tree: { ...tree, ...size } });
  }

  /** @returns {Partial<import("../gomoku/board.js").Scene>} */
  scene() {
    return { placing: this.#color, pick: (point) => this.#toggle(point) };
  }

  render() {
    const { notebook } = this;
    const { position, turn, page } = notebook;
    const { rule, width, height } = page.tree;
    const startEmpty = () =>
      notebook.open(trees.treeOfGame({ ...EMPTY, rule, width, height }), { growing: true });
    const startHere = () => notebook.open(trees.treeOfGame(trees.flattened(position, turn)));
    return [
      h(
        "div.form",
        {},
        field(
          "Place",
          choice("Place", COLOR_CHOICES, this.#color, (color) => (this.#color = color)),
        ),
        note(notebook.fault || "Pick a point to add a stone, and again to remove it."),
        field(
          "To move",
          choice("To move", COLOR_CHOICES, turn, (to) => this.#setUp({}, to)),
        ),
        field(
          "Rule",
          choice("Rule", RULE_CHOICES, rule, (to) =>
            notebook.edit({ tree: { ...page.tree, rule: to, rule_guessed: false } }),
          ),
        ),
        h(
          "div",
          { key: this.#refusals },
          sizeField(page.tree, (size) => this.#resize(size)),
        ),
      ),
      row(button("New study", startEmpty), button("New study from here", startHere)),
    ];
  }
}
