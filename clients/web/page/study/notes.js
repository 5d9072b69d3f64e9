// What is said about a node, and about the game: comments, verdicts, labels and marks.

import { stonesOf } from "../gomoku/position.js";
import { choice, field, note, onInput, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";

/**
 * @import { Notebook } from "./notebook.js"
 * @import { Mark, Scene } from "../gomoku/board.js"
 * @typedef {"move" | "letter" | "number" | "text" | Shape} Pen
 */

/** @type {Record<Shape, string>} */
const SHAPES = { triangle: "△", square: "□", circle: "○", cross: "✕" };

/** @type {[Pen, string][]} */
const PENS = [
  ["move", "plays a move"],
  ["letter", "adds a letter"],
  ["number", "adds a number"],
  ["text", "adds a label"],
  ["triangle", "adds a triangle"],
  ["square", "adds a square"],
  ["circle", "adds a circle"],
  ["cross", "adds a cross"],
];

/** @type {(Glyph | "")[]} */
const GLYPHS = ["", "!", "!!", "!?", "?!", "?", "??"];
/** @type {[Glyph | "", string][]} */
const VERDICTS = GLYPHS.map((glyph) => [glyph, glyph || "–"]);

const INFO = {
  title: "Title",
  black_name: "Black",
  white_name: "White",
  event: "Event",
  round: "Round",
  date: "Date",
  result: "Result",
};

/**
 * The labels and marks of the node shown.
 * @type {(notebook: Notebook) => Mark[]}
 */
export function annotations({ node: { remarks }, position }) {
  const stones = stonesOf(position);
  const shapes = Object.entries(remarks.marks ?? {}).map(([point, shape]) => [
    point,
    SHAPES[shape],
  ]);
  /** @type {Record<Point, string>} */
  const texts = { ...Object.fromEntries(shapes), ...remarks.labels };
  return Object.entries(texts).map(([point, text]) => {
    const letters = [...text];
    const size = letters.length > 2 ? "long" : letters.length > 1 ? "pair" : "single";
    const kind = `label ${size} on-${stones.get(point)?.color ?? "wood"}`;
    return { point, kind, label: letters.length > 5 ? `${letters.slice(0, 4).join("")}…` : text };
  });
}

export class Notes {
  /** @type {Pen} */
  #pen = "move";
  #label = "";

  /** @param {Notebook} notebook */
  constructor(notebook) {
    this.notebook = notebook;
  }

  /** @param {string[]} used */
  #nextLabel(used) {
    if (this.#pen === "text") return this.#label.trim() || "?";
    for (let count = 0; ; count++) {
      const isLetter = this.#pen === "letter" && count < 26;
      const label = isLetter ? String.fromCharCode(65 + count) : `${count + 1}`;
      if (!used.includes(label)) return label;
    }
  }

  /**
   * A point that has a label or a mark loses it.
   * @param {Point} point
   */
  #draw(point) {
    const { remarks } = this.notebook.node;
    const [labels, marks] = [{ ...remarks.labels }, { ...remarks.marks }];
    const had = point in labels || point in marks;
    delete labels[point];
    delete marks[point];
    if (!had && this.#pen in SHAPES) marks[point] = /** @type {Shape} */ (this.#pen);
    else if (!had) labels[point] = this.#nextLabel(Object.values(labels));
    this.notebook.remark({ labels, marks });
  }

  /** @returns {Partial<Scene>} */
  scene() {
    return this.#pen === "move" ? {} : { placing: null, pick: (point) => this.#draw(point) };
  }

  /** @type {(name: string, text: string) => void} */
  #inform(name, text) {
    const { tree } = this.notebook.page;
    const info = { ...tree.info, [name]: text };
    if (!text) delete info[name];
    this.notebook.edit({ tree: { ...tree, info } }, `info ${name}`);
  }

  #renderInfo() {
    const { info } = this.notebook.page.tree;
    const others = Object.keys(info).filter((name) => !(name in INFO));
    const fields = [
      ...Object.entries(INFO),
      ...others.map((name) => [name, name.replace("_", " ")]),
    ];
    const inputs = fields.map(([name, label]) =>
      field(
        label,
        h("input", {
          type: "text",
          "aria-label": label,
          placeholder: name === "result" && "B+R, W+T, or 0 for a draw",
          value: info[name] ?? "",
          oninput: onInput((input) => this.#inform(name, input.value)),
        }),
      ),
    );
    return h("details", {}, h("summary", {}, "About the game"), h("div.form", {}, inputs));
  }

  render() {
    const { notebook } = this;
    const { move, remarks } = notebook.node;
    const glyph = remarks.glyphs ?? "";
    return [
      h("textarea.short", {
        "aria-label": "Comment",
        placeholder: move ? `A comment on ${move}` : "A comment on this position",
        dir: "auto",
        value: remarks.comments ?? "",
        oninput: onInput((input) => notebook.remark({ comments: input.value }, "comment")),
      }),
      move &&
        choice("Verdict", VERDICTS, glyph, (to) => notebook.remark({ glyphs: to || undefined })),
      field(
        "A click",
        select("A click", PENS, this.#pen, (pen) => (this.#pen = pen)),
        this.#pen === "text" &&
          h("input", {
            type: "text",
            "aria-label": "Label",
            value: this.#label,
            oninput: onInput((input) => (this.#label = input.value)),
          }),
      ),
      this.#pen !== "move" && note("Pick a marked point to clear it."),
      this.#renderInfo(),
    ];
  }
}
