// The list of moves: a line in two columns, broken by its comments and its variations. A tree too
// large to list whole shows the line being followed, and the first move of each way off it.

import { disc } from "../gomoku/controls.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { grouped } from "../lib/format.js";
import { continued, everyNode, isStop, nodesAlong } from "./tree.js";

/**
 * @import { Child } from "../lib/dom.js"
 * @import { Notebook } from "./notebook.js"
 * @import { Path, TreeNode } from "./tree.js"
 * @typedef {{node: TreeNode, parent: Place | null, index: number, number: number}} Place
 * @typedef {(node: TreeNode) => {kind: string, text: string} | undefined} Verdicts
 */

const LISTED_WHOLE = 400;
// For a larger tree: moves on either side of the one shown, and ways off at each fork.
const REACH = 60;
const SIBLINGS = 8;
const FORKS = 24;

/** @type {Record<string, string>} */
const GLYPH_KINDS = { "?": "mistake", "??": "blunder", "?!": "mistake" };

/** @param {TreeNode} root */
function isSmall(root) {
  if (root.children.length > LISTED_WHOLE) return false;
  const nodes = everyNode(root);
  for (let count = 0; count <= LISTED_WHOLE; count++) if (nodes.next().done) return true;
  return false;
}

/** @type {(parent: Place, index: number) => Place} */
function childOf(parent, index) {
  const node = parent.node.children[index];
  return { node, parent, index, number: parent.number + (node.move ? 1 : 0) };
}

/** @type {(place: Place) => Path} */
function pathTo(place) {
  const path = [];
  for (let at = place; at.parent; at = at.parent) path.push(at.index);
  return path.reverse();
}

/** @type {(node: TreeNode) => string} */
const nameOf = ({ move, remarks }) => move ?? (remarks.setup ? "set-up" : "note");

/** @type {WeakMap<Element, number>} */
const scrolledTo = new WeakMap();

/** @param {Element} list */
function revealCurrent(list) {
  const current = list.querySelector("[aria-current]");
  const top = (current instanceof HTMLElement ? current.offsetTop : 0) - list.clientHeight / 3;
  if (scrolledTo.get(list) !== top) list.scrollTop = top;
  scrolledTo.set(list, top);
}

class Listing {
  /** @param {Notebook} notebook @param {Verdicts} verdicts */
  constructor(notebook, verdicts) {
    this.notebook = notebook;
    this.verdicts = verdicts;
    this.whole = isSmall(notebook.page.tree.root);
  }

  /** @param {Place} place */
  move(place) {
    const { node, number } = place;
    const { glyphs, labels, marks } = node.remarks;
    const own = glyphs && { kind: GLYPH_KINDS[glyphs], text: glyphs };
    const { kind, text } = this.verdicts(node) ?? (own || { kind: "", text: "" });
    return button(
      [
        h("small", {}, node.move && `${number}`),
        node.move && disc(node.color),
        nameOf(node),
        text && h("i", {}, text),
        (labels || marks) && h("span.annotated", { title: "Has labels or marks" }),
      ],
      () => this.notebook.go(pathTo(place)),
      {
        class: [kind, node.move && node.color].filter(Boolean).join(" "),
        tabindex: -1,
        "aria-current": node === this.notebook.node,
      },
    );
  }

  /** @type {(place: Place) => Child} */
  comment = ({ node: { remarks } }) =>
    remarks.comments && h("p.comment", { dir: "auto" }, remarks.comments);

  /**
   * A variation from this place on, with those inside it.
   * @type {(start: Place) => Child}
   */
  variation(start) {
    const parts = [this.move(start), this.comment(start)];
    for (let place = start; place.node.children.length > 0;) {
      const next = childOf(place, 0);
      if (!isStop(next.node)) parts.push(this.move(next), this.comment(next));
      parts.push(...this.others(place, 0));
      place = next;
    }
    return h("div.variation", {}, parts);
  }

  /**
   * The ways on from this place but the one taken.
   * @type {(place: Place, taken: number) => Child[]}
   */
  others(place, taken) {
    const { children } = place.node;
    const from = this.whole ? 0 : Math.max(0, taken - SIBLINGS / 2);
    const to = Math.min(children.length, this.whole ? Infinity : from + SIBLINGS + 1);
    const places = [];
    for (let index = from; index < to; index++)
      if (index !== taken && !isStop(children[index])) places.push(childOf(place, index));
    if (this.whole || places.length === 0) return places.map((each) => this.variation(each));
    const unlisted = children.length - (to - from);
    const more = unlisted > 0 && h("p.comment", {}, `and ${grouped(unlisted)} more`);
    return [
      h(
        "div.variation.ways",
        {},
        places.map((each) => this.move(each)),
        more,
      ),
    ];
  }

  line() {
    const { tree, path } = this.notebook.page;
    const line = continued(tree, this.whole ? [] : path);
    /** @type {Place} */
    let place = { node: tree.root, parent: null, index: 0, number: 0 };
    const parts = [this.comment(place)];
    for (const [depth, index] of line.entries()) {
      const next = childOf(place, index);
      if (this.whole || Math.abs(depth - path.length) < REACH)
        parts.push(this.move(next), this.comment(next), ...this.others(place, index));
      place = next;
    }
    return [...parts, ...this.others(place, 0)].filter(Boolean);
  }
}

/** @type {(notebook: Notebook, verdicts: Verdicts) => Child} */
export function treeList(notebook, verdicts) {
  const parts = new Listing(notebook, verdicts).line();
  // One stop for Tab, from which the arrows step.
  const props = { role: "group", "aria-label": "Moves", tabindex: 0, after: revealCurrent };
  return h("div.moves.tree", props, parts.length ? parts : h("p.note", {}, "No moves yet."));
}

/**
 * The ways on from the node shown, where there is a choice.
 * @type {(notebook: Notebook) => {node: TreeNode, path: Path}[]}
 */
export function waysOn({ page: { tree, path } }) {
  const { children } = nodesAlong(tree, path)[path.length];
  const ways = children.slice(0, tree.width * tree.height);
  if (ways.length < 2) return [];
  return ways.flatMap((node, index) => (isStop(node) ? [] : { node, path: [...path, index] }));
}

/** @type {(notebook: Notebook) => Child} */
export function forkBar(notebook) {
  const ways = waysOn(notebook).slice(0, FORKS);
  return (
    ways.length > 0 &&
    h(
      "div.forks",
      { role: "group", "aria-label": "Next moves" },
      ways.map(({ node, path }, index) =>
        button(nameOf(node) + (node.remarks.glyphs ?? ""), () => notebook.go(path), { key: index }),
      ),
    )
  );
}
