// The Study screen: one board and one list of moves, and a tab for each tool.

import { Board } from "../gomoku/board.js";
import { boardPreferences, moveList } from "../gomoku/controls.js";
import { positionOf } from "../gomoku/position.js";
import { keepAddress } from "../lib/address.js";
import { button, choice, clamp, row, stepper } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { recall } from "../lib/storage.js";
import { readStudyQuery, studyQuery } from "./address.js";
import { Analysis } from "./analysis.js";
import { Editor } from "./editor.js";
import { Exporter } from "./exporter.js";
import { Notebook } from "./notebook.js";
import { Opener } from "./opener.js";
import { Reviewer } from "./review.js";

/** @typedef {"Analyse" | "Review" | "Set up" | "Open" | "Export"} Tab */

export class Study {
  #board = new Board();
  #notebook = new Notebook(() => this.#follow());
  opener = new Opener(this.#notebook, (settled) =>
    this.#show(!settled ? "Open" : this.#tab === "Review" ? "Review" : "Analyse"),
  );
  #tools = {
    Analyse: new Analysis(this.#notebook),
    Review: new Reviewer(this.#notebook),
    "Set up": new Editor(this.#notebook),
    Open: this.opener,
    Export: new Exporter(this.#notebook),
  };
  /** @type {Tab} */
  #tab = "Analyse";
  #entered = false;

  title = () => "Study";

  /** @param {URLSearchParams} query */
  enter(query) {
    this.#entered = true;
    if (!query.toString()) return void this.#notebook.change({});
    const { position, names } = readStudyQuery(query);
    const last = position.moves.length;
    const at = query.has("at") ? clamp(parseInt(query.get("at") ?? "") || 0, 0, last) : last;
    this.#notebook.load(position, names, { at });
    this.#show(query.has("review") ? "Review" : "Analyse");
  }

  leave() {
    this.#entered = false;
    this.#tools.Analyse.stop();
    this.#tools.Review.stop();
  }

  /** @param {Tab} tab */
  #show(tab) {
    this.#tab = tab;
    this.#follow();
    if (tab === "Review" && this.#entered) this.#tools.Review.start();
  }

  /** Brings the tools and the address up to date with the notebook. */
  #follow() {
    const { Analyse, Review, Export } = this.#tools;
    const { game, names, side, at } = this.#notebook.page;
    Analyse.stop();
    Review.follow();
    if (!this.#entered) return;
    if (this.#tab === "Analyse") Analyse.start();
    if (this.#tab === "Export") Export.start();
    const shown = side?.from ?? at;
    keepAddress("study", {
      ...studyQuery(game, names),
      at: shown < game.moves.length ? shown : "",
    });
  }

  /** @returns {import("../lib/view.js").Steps} */
  steps() {
    const notebook = this.#notebook;
    return { at: notebook.page.at, last: notebook.line.length, go: (at) => notebook.go(at) };
  }

  #renderRecord() {
    const notebook = this.#notebook;
    const { game, names, side } = notebook.page;
    const terms = `${capital(game.rule)} · ${game.width}×${game.height}`;
    const players = [
      h("bdi", {}, names.black ?? "Black"),
      " – ",
      h("bdi", {}, names.white ?? "White"),
      " · ",
    ];
    /** @param {number} index */
    const remark = (index) =>
      side && index >= side.from ? { kind: "aside" } : this.#tools.Review.remark(index);
    return h(
      "section.card.record",
      {},
      h("h2", {}, names.black || names.white ? players : [], terms),
      moveList(positionOf(game, notebook.line), this.steps(), remark),
      side &&
        row(
          button("Back to the game", () => notebook.leaveSideLine()),
          button("Keep this line", () => notebook.keepSideLine()),
        ),
      boardPreferences(),
    );
  }

  render() {
    const notebook = this.#notebook;
    const { state, page } = notebook;
    const tool = this.#tools[this.#tab];
    const board = this.#board.render({
      position: notebook.position,
      line: state?.line,
      forbidden: state?.forbidden,
      numberAfter: page.side?.from ?? (recall("numbers", false) ? 0 : undefined),
      placing: state?.status === "over" ? null : notebook.turn,
      pick: (point) => notebook.play(point),
      ...("scene" in tool && tool.scene()),
    });
    const names = /** @type {Tab[]} */ (Object.keys(this.#tools));
    const tabs = choice(
      "Tool",
      names.map((name) => [name, name]),
      this.#tab,
      (tab) => this.#show(tab),
      "tabs",
    );
    return [
      h("div.stage", {}, board),
      h(
        "div.panel.fitted",
        {},
        h("div.under-board", {}, stepper(this.steps())),
        h("section.card", {}, tabs, h("div.tool", { key: tool }, tool.render())),
        this.#renderRecord(),
      ),
    ];
  }
}
