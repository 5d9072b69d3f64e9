// The study that is open, the node that is shown, and every earlier state, for undo. Changes show
// at once; the server then referees the position, and a move that it refuses is taken back.

import { EMPTY, moverOf, stonesOf } from "../gomoku/position.js";
import { redraw } from "../lib/dom.js";
import { link, Refusal } from "../lib/link.js";
import { toast } from "../lib/notices.js";
import { clickStone } from "../lib/sound.js";
import { fromShelf, shelve, shelvePlace } from "./shelf.js";
import * as trees from "./tree.js";
import { titleOf } from "./words.js";

/**
 * @import { Path, Tree } from "./tree.js"
 * @typedef {object} Page never changed in place
 * @property {string} id of the study, on the shelf
 * @property {Tree} tree
 * @property {Path} path
 * @property {boolean} growing a game is being entered, so a move at its end lengthens it
 * @property {boolean} edited
 * @property {boolean} kept it belongs on the shelf, since its address alone would not bring it back
 */

// Saving a large tree takes a while, so it waits for a pause. Leaving the page does not.
const SAVE_MS = 400;

/** @type {(tree: Tree, more?: Partial<Page>) => Page} */
const pageOf = (tree, more) => ({
  id: crypto.getRandomValues(new Uint32Array(1))[0].toString(36),
  ...{ tree, path: [], growing: false, edited: false, kept: false },
  ...more,
});

export class Notebook {
  page = pageOf(trees.treeOfGame(EMPTY), { growing: true });
  /** From the root to the node shown. */
  nodes = [this.page.tree.root];
  position = EMPTY;
  /**
   * The referee's word on the position shown, once it has come.
   * @type {State | null}
   */
  state = null;
  /** Why the referee refuses the position shown, as it may in a study from a file. */
  fault = "";

  /** @type {Page[]} */
  #past = [];
  /** @type {Page[]} */
  #future = [];
  /** Edits of one kind in a row, such as the letters of a comment, are undone together. */
  #lastKind = "";
  #refereed = "";
  /** @type {Page | null} */
  #saved = null;
  #saveTimer = 0;

  /** @param {(moved: boolean) => void} onChange `moved` if the position shown is another */
  constructor(onChange) {
    this.onChange = onChange;
    addEventListener("pagehide", () => this.#save());
    document.addEventListener("visibilitychange", () => this.#save());
    addEventListener("storage", ({ key }) => key === `study ${this.page.id}` && this.#adopt());
  }

  get node() {
    return this.nodes[this.nodes.length - 1];
  }

  get turn() {
    return moverOf(this.position, this.position.moves.length);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** @param {Page} page */
  #show(page) {
    if (page.id !== this.page.id) this.#save();
    this.nodes = trees.nodesAlong(page.tree, page.path);
    const reached = this.nodes.length - 1;
    this.page = reached < page.path.length ? { ...page, path: page.path.slice(0, reached) } : page;
    this.position = trees.positionAfter(page.tree, this.nodes);
    clearTimeout(this.#saveTimer);
    this.#saveTimer = setTimeout(() => this.#save(), SAVE_MS);

    const asked = JSON.stringify(this.position);
    const moved = asked !== this.#refereed;
    if (moved) this.#referee((this.#refereed = asked));
    this.onChange(moved);
    redraw();
  }

  /** @param {string} asked */
  async #referee(asked) {
    [this.state, this.fault] = [null, ""];
    const answer = await refereeOf(this.position);
    if (asked !== this.#refereed) return;
    if (answer instanceof Refusal) this.fault = answer.message;
    else this.state = answer;
    redraw();
  }

  #save() {
    const { page } = this;
    if (!page.kept || page === this.#saved) return;
    if (page.tree !== this.#saved?.tree || page.id !== this.#saved.id)
      shelve(page, titleOf(page.tree));
    shelvePlace(page);
    this.#saved = page;
  }

  /** Another tab has changed this study. */
  #adopt() {
    const stored = fromShelf(this.page.id);
    if (stored) this.#turnTo((this.#saved = { ...stored, path: this.page.path }));
  }

  /** @param {Page} page */
  #turnTo(page, kind = "") {
    if (!kind || kind !== this.#lastKind) this.#past.push(this.page);
    [this.#future, this.#lastKind] = [[], kind];
    this.#show(page);
  }

  /** Shows the page again, as when the screen is entered. */
  refresh() {
    this.#refereed = "";
    this.#show(this.page);
  }

  /**
   * Begins another study. The one before is an undo away, and stays on the shelf if it was edited.
   * @type {(tree: Tree, more?: Partial<Page>) => void}
   */
  open(tree, more) {
    const isFirst = this.#past.length === 0 && !this.page.kept;
    this.#turnTo(pageOf(tree, more));
    if (isFirst) this.#past = [];
  }

  /**
   * False if the shelf has no such study.
   * @param {string} id
   */
  resume(id) {
    if (id === this.page.id) this.refresh();
    const stored = id !== this.page.id && fromShelf(id);
    if (stored) {
      this.open(stored.tree, stored);
      this.#saved = this.page;
    }
    return id === this.page.id;
  }

  /** @type {(changes: Partial<Page>, kind?: string) => void} */
  edit(changes, kind) {
    this.#turnTo({ ...this.page, ...changes, edited: true, kept: true }, kind);
  }

  /** @type {(from: Page[], to: Page[]) => void} */
  #travel(from, to) {
    const page = from.pop();
    if (!page) return;
    to.push(this.page);
    this.#lastKind = "";
    // The shelf must not go on holding what has been undone.
    this.#show(page.id === this.page.id ? { ...page, kept: true } : page);
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** @param {Path} path */
  go(path) {
    this.#lastKind = "";
    this.#show({ ...this.page, path });
  }

  /** @type {(moves: Point[], from: Path, goesOn: boolean) => boolean} */
  #follow(moves, from, goesOn) {
    const [tree, path] = trees.withLine(this.page.tree, from, moves, goesOn);
    const isNew = tree !== this.page.tree;
    if (isNew) this.edit({ tree, path });
    else this.go(path);
    return isNew;
  }

  /**
   * Makes a variation of these moves, and shows the first.
   * @param {Point[]} moves
   */
  branch(moves, from = this.page.path) {
    this.#follow(moves, from, false);
  }

  /** @param {Point} point */
  async play(point) {
    const isKnown = this.node.children.some(({ move }) => move === point);
    if (!isKnown && stonesOf(this.position).has(point)) return;
    if (!isKnown && this.state?.status === "over")
      return toast("This game is over. Step back to try another move.");
    if (!isKnown && this.state?.forbidden.includes(point))
      return toast(`Renju forbids ${point} for black.`);
    clickStone();

    // A quick hand can move before the referee has spoken of the position that it moves in.
    const [before, wasJudged] = [this.page, this.state || this.fault];
    if (!this.#follow([point], before.path, before.growing) || wasJudged) return;
    const added = this.page;
    const answer = await refereeOf(this.position);
    if (!(answer instanceof Refusal) || this.page !== added) return;
    toast(answer.message);
    this.undo();
    this.#future.pop();
  }

  /** @type {(remarks: Remarks, kind?: string) => void} */
  remark(remarks, kind) {
    this.edit({ tree: trees.remarked(this.page.tree, this.page.path, remarks) }, kind);
  }

  /** Deletes the node shown, and all that follows it. */
  remove() {
    const { tree, path } = this.page;
    if (path.length > 0) this.edit({ tree: trees.without(tree, path), path: path.slice(0, -1) });
  }

  promote() {
    const [tree, path] = trees.promoted(this.page.tree, this.page.path, false);
    this.edit({ tree, path });
  }

  makeMainLine() {
    let { tree, path } = this.page;
    while (trees.lastTurn(path) > 0) [tree, path] = trees.promoted(tree, path, true);
    this.edit({ tree, path });
  }

  /** To where the path leaves the main line. */
  backToGame() {
    const { path } = this.page;
    const left = path.findIndex((index) => index > 0);
    this.go(path.slice(0, left));
  }

  /**
   * To the variation after or before the one that the path is in.
   * @param {number} by
   */
  switchVariation(by) {
    const { path } = this.page;
    let depth = path.length - 1;
    while (depth >= 0 && this.nodes[depth].children.length < 2) depth--;
    const sibling = this.nodes[depth]?.children[path[depth] + by];
    if (sibling && !trees.isStop(sibling)) this.go([...path.slice(0, depth), path[depth] + by]);
  }
}

/** @type {(position: Position) => Promise<State | Refusal>} */
export const refereeOf = (position) =>
  link.request("position.get", position).catch((error) => {
    if (error instanceof Refusal) return error;
    throw error;
  });
