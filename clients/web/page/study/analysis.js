// The engine's best lines for the position shown, and the search for a forced win.

import { chances, outcome, stonesOf } from "../gomoku/position.js";
import { button, checkbox, note, row, select } from "../lib/controls.js";
import { h, redraw } from "../lib/dom.js";
import { capital, counted, percent, range } from "../lib/format.js";
import { Job } from "../lib/job.js";
import { link } from "../lib/link.js";
import { recall, remember } from "../lib/storage.js";
import { FirstMoves } from "./first-moves.js";

const LINES = 3;
const PREVIEWED_MOVES = 9;
const ANALYSIS_MS = 8000;
const PROOF_MS = 10000;
// Someone who is stepping quickly through a game needs no search at each move.
const SETTLE_MS = 120;

/** @type {[string, string][]} */
const METHODS = [
  ["full", "by any means"],
  ["vct", "by threats (VCT)"],
  ["vcf", "by fours (VCF)"],
];

export class Analysis {
  #search = new Job("position.analyze");
  #proof = new Job("position.solve");
  #firstMoves = new FirstMoves(() => this.start());
  #method = "full";
  #timer = 0;
  /** The line under the mouse or the focus. */
  #previewed = -1;
  /**
   * The win that was found, and the position after each of its moves.
   * @type {{text: string, from: number, positions: string[]} | null}
   */
  #win = null;

  /** @param {import("./notebook.js").Notebook} notebook */
  constructor(notebook) {
    this.notebook = notebook;
  }

  stop() {
    clearTimeout(this.#timer);
    this.#search.clear();
    this.#proof.clear();
    this.#previewed = -1;
  }

  start() {
    this.stop();
    this.#firstMoves.follow(this.notebook.position);
    if (!recall("engine", true) || this.#followingWin) return;
    const time_ms = Math.min(ANALYSIS_MS, link.limits.search_ms);
    const fields = { ...this.notebook.position, ...this.#firstMoves.fields, lines: LINES, time_ms };
    this.#timer = setTimeout(() => {
      if (this.notebook.state?.status !== "over" && !this.notebook.fault)
        this.#search.start(fields);
    }, SETTLE_MS);
  }

  get #followingWin() {
    return this.#win?.positions.includes(JSON.stringify(this.notebook.position)) ?? false;
  }

  get #found() {
    return this.#search.result ?? this.#search.progress;
  }

  get #lines() {
    return this.#found?.lines ?? [];
  }

  /** @returns {Partial<import("../gomoku/board.js").Scene>} */
  scene() {
    if (this.#followingWin) return { numberAfter: this.#win?.from };
    const previewed = this.#lines[this.#previewed];
    if (previewed) return { preview: previewed.pv.slice(0, PREVIEWED_MOVES) };
    const marks = this.#lines.map(({ move, win_in: plies, win_rate: rate = 0.5 }, rank) => ({
      point: move,
      kind: `${rank ? "second" : "best"}${plies ? " proven" : ""}`,
      label: plies ? (plies > 0 ? "win" : "loss") : `${Math.round(rate * 100)}`,
    }));
    const { position, state, turn } = this.notebook;
    const forbidden = turn === "black" ? state?.forbidden : [];
    /** @param {Point} point */
    const isLegal = (point) => !stonesOf(position).has(point) && !forbidden?.includes(point);
    const marking = recall("engine", true) ? this.#firstMoves.scene(isLegal) : {};
    return { ...marking, marks: [...(marking.marks ?? []), ...marks] };
  }

  async #prove() {
    const { notebook } = this;
    clearTimeout(this.#timer);
    this.#search.stop();
    const time_ms = Math.min(PROOF_MS, link.limits.search_ms);
    const proof = await this.#proof.start({ ...notebook.position, method: this.#method, time_ms });
    if (!proof?.pv) return;
    const text = `${capital(notebook.turn)} ${chances({ win_in: proof.pv.length })}, whatever the defence.`;
    const { position } = notebook;
    const { pv } = proof;
    const positions = pv.map((_, index) =>
      JSON.stringify({ ...position, moves: [...position.moves, ...pv.slice(0, index + 1)] }),
    );
    this.#win = { text, from: position.moves.length, positions };
    notebook.branch(pv);
    this.stop();
  }

  #renderChances() {
    const [best] = this.#firstMoves.findsTheBest ? this.#lines : [];
    const rate = best?.win_rate ?? 0.5;
    const black = this.notebook.turn === "black" ? rate : 1 - rate;
    return h(
      "div.chances",
      { class: !best && "unknown" },
      h("span", {}, `Black ${best ? percent(black) : ""}`),
      h("progress", { value: black, "aria-label": "Black's chances" }),
      h("span", {}, `${best ? percent(1 - black) : ""} White`),
    );
  }

  /** @param {number} rank */
  #renderLine(rank) {
    const line = this.#lines[rank];
    // A line that has not come keeps its button, which may have the focus.
    if (!line) return button(h("span", {}, "…"), null, { key: rank });
    /** @param {number} previewed */
    const preview = (previewed) => () => {
      this.#previewed = previewed;
      redraw();
    };
    return button(
      [
        h("b", {}, line.move),
        h("em", {}, chances(line)),
        h("span", {}, line.pv.slice(1).join(" ")),
      ],
      () => this.notebook.branch(line.pv),
      {
        key: rank,
        onmousemove: preview(rank),
        onmouseleave: preview(-1),
        onfocus: preview(rank),
        onblur: preview(-1),
      },
    );
  }

  #renderProof() {
    const result = this.#proof.result?.result;
    const how = METHODS.find(([method]) => method === this.#method)?.[1];
    if (result === "none") return note(`${capital(this.notebook.turn)} has no forced win ${how}.`);
    if (result === "unknown") return note("No forced win was found in the time allowed.");
    return this.#proof.status("Looking for a win");
  }

  render() {
    const { state, turn, fault } = this.notebook;
    if (fault) return [h("h1", {}, "The rules do not allow this line"), note(fault)];
    if (this.#followingWin)
      return [
        h("h1", {}, this.#win?.text),
        note("Step forward to follow it to the five, or try another defence on the board."),
      ];
    if (state?.status === "over")
      return [h("h1", {}, outcome(state)), note("Step back to see the best lines.")];
    const on = recall("engine", true);
    const { depth, nodes = 0 } = this.#found ?? {};
    /** @param {boolean} checked */
    const toggle = (checked) => {
      remember("engine", checked);
      this.start();
    };
    /** @param {string} method */
    const choose = (method) => {
      this.#method = method;
      this.#proof.clear();
    };
    return [
      h(
        "div.row.spread",
        {},
        checkbox(`${this.#firstMoves.title} for ${turn}`, on, toggle, "engine"),
        note(!!depth && `depth ${depth}, ${counted(nodes, "node")}`),
      ),
      on && this.#renderChances(),
      on &&
        h(
          "div.best-lines",
          {},
          range(0, LINES - 1).map((rank) => this.#renderLine(rank)),
        ),
      on && note(this.#search.failure || `The board shows ${turn}'s chances, in percent.`),
      row(
        button("Find a forced win", !this.#proof.running && (() => this.#prove())),
        select("Kind of win", METHODS, this.#method, choose),
      ),
      this.#renderProof(),
      ...(on ? this.#firstMoves.render() : []),
    ];
  }
}
