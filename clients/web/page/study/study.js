// The Study screen: one board and one tree of moves, and a tab for each tool.

import { Explorer } from "../club/explorer.js";
import { Board } from "../gomoku/board.js";
import { boardPreferences, openingFacts } from "../gomoku/controls.js";
import { keepAddress } from "../lib/address.js";
import { button, choice, clamp, note, stepper } from "../lib/controls.js";
import { h, redraw } from "../lib/dom.js";
import { usingKeys } from "../lib/input.js";
import { toast } from "../lib/notices.js";
import { recall } from "../lib/storage.js";
import { readStudyQuery, studyQuery } from "./address.js";
import { Analysis } from "./analysis.js";
import { Editor } from "./editor.js";
import { Exporter } from "./exporter.js";
import { forkBar, treeList, waysOn } from "./moves.js";
import { Notebook, refereeOf } from "./notebook.js";
import { annotations, Notes } from "./notes.js";
import { offerOf, withOffer } from "./offer.js";
import { Opener } from "./opener.js";
import { Reviewer } from "./review.js";
import { shelved } from "./shelf.js";
import { continued, lastTurn, mainGame, positionAfter, treeOfGame } from "./tree.js";
import { resultInWords, termsOf } from "./words.js";

/** @typedef {"Analyse" | "Review" | "Games" | "Notes" | "Set up" | "Open" | "Export"} Tab */

export class Study {
  #board = new Board();
  #notebook = new Notebook((moved) => this.#follow(moved));
  opener = new Opener(this.#notebook, (settled) =>
    this.#show(!settled ? "Open" : this.#tab === "Review" ? "Review" : "Analyse"),
  );
  #tools = {
    Analyse: new Analysis(this.#notebook),
    Review: new Reviewer(this.#notebook),
    Games: new Explorer(this.#notebook),
    Notes: new Notes(this.#notebook),
    "Set up": new Editor(this.#notebook),
    Open: this.opener,
    Export: new Exporter(this.#notebook),
  };
  /** @type {Tab} */
  #tab = "Analyse";
  #entered = false;
  #isFirstVisit = true;

  title = () => "Study";

  /** @param {URLSearchParams} query */
  enter(query) {
    const notebook = this.#notebook;
    this.#entered = true;
    addEventListener("keydown", this.#onKey);
    const latest = this.#isFirstVisit && !notebook.page.kept ? shelved()[0] : undefined;
    this.#isFirstVisit = false;
    if (!query.toString()) notebook.resume((latest ?? notebook.page).id) || notebook.refresh();
    else if (!notebook.resume(query.get("study") ?? "")) this.#openLink(query);
  }

  /** @param {URLSearchParams} query */
  async #openLink(query) {
    const notebook = this.#notebook;
    const { position, names, fifths } = readStudyQuery(query);
    const info = {
      black_name: names.black,
      white_name: names.white,
      result: query.get("result"),
      rules: query.get("rules"),
      opening: query.get("opening"),
    };
    const known = Object.entries(info).flatMap(([name, text]) => (text ? [[name, text]] : []));
    const last = position.moves.length;
    const at = query.has("at") ? clamp(parseInt(query.get("at") ?? "") || 0, 0, last) : last;
    const before = notebook.page;
    const growing = last + position.black.length + position.white.length === 0;
    notebook.open(withOffer(treeOfGame(position, Object.fromEntries(known)), fifths), {
      path: Array(at).fill(0),
      growing,
    });
    this.#show(query.has("review") ? "Review" : "Analyse");

    const { id } = notebook.page;
    const answer = await refereeOf(position);
    if (!(answer instanceof Error) || id !== notebook.page.id) return;
    toast(answer.message);
    notebook.open(before.tree, before);
  }

  leave() {
    this.#entered = false;
    removeEventListener("keydown", this.#onKey);
    this.#tools.Analyse.stop();
    this.#tools.Review.stop();
  }

  /** @param {KeyboardEvent} event */
  #onKey = (event) => {
    const { target, key, shiftKey } = event;
    const inField = "dialog *, textarea, select, input:not([type=radio], [type=checkbox])";
    if (event.defaultPrevented || (target instanceof Element && target.matches(inField))) return;
    const notebook = this.#notebook;
    const command = (event.ctrlKey || event.metaKey) && key.toLowerCase();
    const inRadios = usingKeys() && target instanceof HTMLInputElement && target.type === "radio";
    const isVertical = /^Arrow(Up|Down)$/.test(key) && !inRadios;
    if (command === "y" || (command === "z" && shiftKey)) notebook.redo();
    else if (command === "z") notebook.undo();
    else if (key === "Delete") notebook.remove();
    else if (isVertical) notebook.switchVariation(key === "ArrowUp" ? -1 : 1);
    else return;
    event.preventDefault();
  };

  /** @param {Tab} tab */
  #show(tab) {
    this.#tab = tab;
    this.#follow(true);
    if (tab === "Review" && this.#entered) this.#tools.Review.start();
    redraw();
  }

  /**
   * Brings the tools and the address up to date with the notebook.
   * @param {boolean} moved
   */
  #follow(moved) {
    const { Analyse, Review, Export } = this.#tools;
    const { id, tree, path, kept } = this.#notebook.page;
    if (moved) Analyse.stop();
    Review.follow();
    if (!this.#entered) return;
    if (this.#tab === "Analyse" && moved) Analyse.start();
    if (this.#tab === "Export") Export.start();

    // In a browser that does not have the study, the address still gives its main line.
    const { game, depths } = mainGame(tree);
    const left = path.findIndex((index) => index > 0);
    const shown = depths
      .slice(1)
      .filter((depth) => depth <= (left < 0 ? path.length : left)).length;
    keepAddress("study", {
      ...studyQuery(game, { black: tree.info.black_name, white: tree.info.white_name }),
      result: tree.info.result,
      rules: tree.info.rules,
      opening: tree.info.opening,
      fifths: offerOf(tree).join(""),
      at: shown < game.moves.length ? shown : "",
      study: kept ? id : "",
    });
  }

  /** @returns {import("../lib/view.js").Steps} */
  steps() {
    const notebook = this.#notebook;
    const { tree, path } = notebook.page;
    const line = continued(tree, path);
    return { at: path.length, last: line.length, go: (at) => notebook.go(line.slice(0, at)) };
  }

  #renderHeading() {
    const { tree } = this.#notebook.page;
    const { black_name: black, white_name: white, title, event, round, date, result } = tree.info;
    const players = [h("bdi", {}, black ?? "Black"), " – ", h("bdi", {}, white ?? "White"), " · "];
    const occasion = [title, event, round && `round ${round}`, date].filter(Boolean).join(", ");
    const fifths = offerOf(tree);
    const about = [result && resultInWords(result), occasion].filter(Boolean).join(" · ");
    return h(
      "div",
      {},
      h("h2", {}, black || white ? players : [], termsOf(tree)),
      about && note(about),
      openingFacts({ ...this.#notebook.state, fifths: fifths.length > 0 ? fifths : undefined }),
    );
  }

  #renderRecord() {
    const notebook = this.#notebook;
    const { path } = notebook.page;
    const aside = lastTurn(path) > 0;
    return h(
      "section.card.record",
      {},
      this.#renderHeading(),
      treeList(notebook, this.#tools.Review.verdicts()),
      forkBar(notebook),
      h(
        "div.edits",
        {},
        button("Undo", notebook.canUndo && (() => notebook.undo())),
        button("Redo", notebook.canRedo && (() => notebook.redo())),
        button("Pass", notebook.state?.status !== "over" && (() => notebook.play("pass"))),
        button("Delete", path.length > 0 && (() => notebook.remove()), {
          title: "Delete this move and all that follows it",
        }),
        button("Promote", aside && (() => notebook.promote()), {
          title: "Move this variation up",
        }),
        button("Make main line", aside && (() => notebook.makeMainLine())),
      ),
      h(
        "div.row.spread",
        {},
        boardPreferences(),
        aside && button("Back to the game", () => notebook.backToGame(), { class: "plain" }),
      ),
    );
  }

  #renderBoard() {
    const notebook = this.#notebook;
    const { state, page, nodes } = notebook;
    const tool = this.#tools[this.#tab];
    const scene = "scene" in tool ? tool.scene() : {};
    const left = page.path.findIndex((index) => index > 0);
    const inGame = left >= 0 && positionAfter(page.tree, nodes.slice(0, left + 1)).moves.length;
    const isFlat = nodes.slice(left + 1).some(({ remarks }) => remarks.setup);
    const numbered = recall("numbers", false) || (left >= 0 && isFlat);

    // One mark a point. The study's own come before the engine's.
    const ways = waysOn(notebook).flatMap(({ node: { move, color } }) =>
      move ? { point: move, kind: `way ${color}` } : [],
    );
    const marks = [...ways, ...(scene.marks ?? []), ...annotations(notebook)];
    return this.#board.render({
      position: notebook.position,
      line: state?.line,
      forbidden: state?.forbidden,
      fifths: left < 0 && notebook.position.moves.length === 4 ? offerOf(page.tree) : [],
      numberAfter: numbered ? 0 : inGame === false ? undefined : inGame,
      placing: state?.status === "over" ? null : notebook.turn,
      pick: (point) => notebook.play(point),
      ...scene,
      marks: scene.preview ? [] : [...new Map(marks.map((mark) => [mark.point, mark])).values()],
    });
  }

  render() {
    const tool = this.#tools[this.#tab];
    const names = /** @type {Tab[]} */ (Object.keys(this.#tools));
    const tabs = choice(
      "Tool",
      names.map((name) => [name, name]),
      this.#tab,
      (tab) => this.#show(tab),
      "tabs",
    );
    return [
      h("div.stage", {}, this.#renderBoard()),
      h(
        "div.panel.fitted.study",
        {},
        h("div.under-board", {}, stepper(this.steps())),
        h("section.card", {}, tabs, h("div.tool", { key: tool }, tool.render())),
        this.#renderRecord(),
      ),
    ];
  }
}
