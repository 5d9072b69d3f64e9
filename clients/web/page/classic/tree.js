// The screen that steps through the classic opponent's alpha-beta search of one position.

import { Board } from "../gomoku/board.js";
import { EMPTY } from "../gomoku/position.js";
import { keepAddress } from "../lib/address.js";
import { button, card, checkbox, choice, clamp, field, note, row } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { counted, grouped, range } from "../lib/format.js";
import { Job } from "../lib/job.js";
import { Playback } from "../lib/playback.js";
import { readStudyQuery, studyQuery } from "../study/address.js";
import { bestOf, framesOf, pathTo, sentence, skippedBeside, triedBefore } from "./frames.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Frame, Node } from "./frames.js" */

/** Any deeper, and a trace would end within the first move. */
const MAX_DEPTH = 4;
const DRAWING = { width: 400, level: 44, cell: 14 };

/** @type {(value: number) => string} */
function short(value) {
  const size = Math.abs(value);
  if (size >= 1e6) return value > 0 ? "win" : "loss";
  return size >= 1000 ? `${grouped(Math.round(value / 1000))}k` : grouped(value);
}

/**
 * The moves beside `node`, as they stand in `frame`.
 * @type {(position: Position, node: Node, frame: Frame) => {point: Point, kind: string, value?: number}[]}
 */
function level(position, node, frame) {
  const before = triedBefore(node);
  const best = bestOf(before);
  const cut = node === frame.node && frame.valued && node.cutoff;
  return [
    ...node.siblings.map((each, index) => {
      const point = each.move;
      if (each === node) return { point, kind: cut ? "cut" : "current" };
      if (index > before.length) return { point, kind: "ahead" };
      return { point, kind: each === best ? "leading" : "tried", value: each.value };
    }),
    ...skippedBeside(position, node).map((point) => ({ point, kind: cut ? "skipped" : "ahead" })),
  ];
}

/**
 * A row of cells for each ply of the line being searched, each row hanging from its move.
 * @type {(position: Position, frame: Frame, depth: number) => Child}
 */
function drawing(position, frame, depth) {
  const { width, level: height, cell } = DRAWING;
  let from = width / 2;
  const rows = pathTo(frame.node).map((node, ply) => {
    const moves = level(position, node, frame);
    const step = width / moves.length;
    const y = (ply + 1) * height - cell;
    const fan = h("path.fan", { d: `M${from} ${ply * height}L0 ${y}H${width}z` });
    from = (triedBefore(node).length + 0.5) * step;
    const cells = moves.map(({ kind }, index) =>
      h("rect", { class: kind, x: index * step + 0.5, y, width: step - 1, height: cell }),
    );
    return h("g", {}, fan, cells);
  });
  return h("svg.tree", { viewBox: `0 0 ${width} ${depth * height}`, "aria-hidden": true }, rows);
}

/** @type {(frame: Frame) => Child} */
function windows({ node: current, valued }) {
  const rows = pathTo(current).map((node) => [
    node.move,
    grouped(node.stone_score),
    node.alpha === null ? "−∞" : grouped(node.alpha),
    node.beta === null ? "∞" : grouped(node.beta),
    node === current && valued ? grouped(node.value) : "?",
  ]);
  return h(
    "table.children",
    {},
    h(
      "tr",
      {},
      ["Move", "Score", "α", "β", "Value"].map((text) => h("th", { scope: "col" }, text)),
    ),
    rows.map(([move, ...figures]) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, move),
        figures.map((text) => h("td", {}, text)),
      ),
    ),
  );
}

export class Tree {
  #board = new Board();
  #job = new Job("position.analyze");
  #playback = new Playback();
  #position = EMPTY;
  #depth = 2;
  #pruning = true;
  /** @type {Frame[]} */
  #frames = [];

  title = () => "Alpha-beta";
  steps = () => this.#playback.steps();

  /** @param {URLSearchParams} query */
  enter(query) {
    this.#position = readStudyQuery(query).position;
    this.#depth = clamp(parseInt(query.get("depth") ?? "") || 2, 1, MAX_DEPTH);
    this.#search();
  }

  leave() {
    this.#job.clear();
    this.#playback.reset(0);
  }

  async #search() {
    const [position, depth, pruning] = [this.#position, this.#depth, this.#pruning];
    this.#frames = [];
    this.#playback.reset(0);
    keepAddress("tree", { ...studyQuery(position, {}), depth });
    const settings = { engine: /** @type {const} */ ("classic"), depth, pruning, trace: true };
    const result = await this.#job.start({ ...position, ...settings, lines: 1 });
    if (!result) return;
    this.#frames = framesOf(result.steps ?? [], !!result.steps_truncated);
    this.#playback.reset(this.#frames.length);
  }

  /**
   * An action that goes to the next such frame, if there is one.
   * @param {(frame: Frame) => unknown} wanted
   */
  #goToNext(wanted) {
    const { at, go } = this.steps();
    const to = this.#frames.findIndex((frame, index) => index > at && wanted(frame));
    return to >= 0 && (() => go(to));
  }

  /** @param {Frame | undefined} frame */
  #renderBoard(frame) {
    const position = this.#position;
    const chosen = this.#job.result?.move;
    if (!frame) {
      const marks = chosen ? [{ point: chosen, kind: "hint" }] : [];
      return this.#board.render({ position, marks, pick() {} });
    }
    const marks = level(position, frame.node, frame)
      .filter(({ kind }) => kind !== "ahead")
      .map(({ point, kind, value }) => ({
        point,
        kind: `weighed-${kind}`,
        label: kind === "skipped" ? "×" : value === undefined ? "" : short(value),
      }));
    const preview = pathTo(frame.node).map(({ move }) => move);
    return this.#board.render({ position, marks, preview, pick() {} });
  }

  /** @param {SearchResult} result */
  #conclusion({ move, score, nodes, steps = [], steps_truncated: truncated }) {
    const rest = counted(nodes - steps.length, "more stone");
    const gap = truncated ? `The trace holds no more; the search placed ${rest}. ` : "";
    return `${gap}It plays ${move}, the first move with the highest value. That value, ${grouped(score)}, is its forecast.`;
  }

  render() {
    const { at, last } = this.#playback;
    const frame = this.#frames.at(at);
    const result = this.#job.result;
    const cutoffs = result?.steps?.filter(({ cutoff }) => cutoff).length ?? 0;
    const text = frame ? sentence(this.#position, frame) : result && this.#conclusion(result);
    const opened = frame && !frame.valued && frame.node;
    /** @type {[number, string][]} */
    const depths = range(1, MAX_DEPTH).map((depth) => [depth, `${depth}`]);
    const stepping = card(
      this.#playback.stepper(),
      row(
        button(
          "Next cut-off",
          this.#goToNext(({ node, valued }) => valued && node.cutoff),
        ),
        button("Skip its replies", opened && this.#goToNext(({ node }) => node === opened)),
      ),
      h("h1", {}, frame ? `Step ${grouped(at + 1)} of ${grouped(last)}` : "Alpha-beta search"),
      h("p.sentence", { "aria-live": "polite" }, text),
      this.#job.status("Searching"),
      this.#playback.slider(),
      frame && drawing(this.#position, frame, this.#depth),
      frame && windows(frame),
    );
    const settings = card(
      field(
        "Depth",
        choice("Depth", depths, this.#depth, (depth) => {
          this.#depth = depth;
          this.#search();
        }),
      ),
      checkbox("Cut off with alpha-beta", this.#pruning, (pruning) => {
        this.#pruning = pruning;
        this.#search();
      }),
      result &&
        note(
          `This search places ${counted(result.nodes, "stone")}`,
          result.steps_truncated
            ? ", more than its trace holds."
            : `, with ${counted(cutoffs, "cut-off")}.`,
        ),
      note(
        "A move's value is its stone's score, less the value of the best reply. α is what the mover is sure of already. At β the opponent would avoid this line, so the rest is cut off.",
      ),
      note(
        "Each row of cells is one side's choices: blue is being tried, green leads, and red has cut off the pale red ones.",
      ),
    );
    return [h("div.stage", {}, this.#renderBoard(frame)), h("div.panel", {}, stepping, settings)];
  }
}
