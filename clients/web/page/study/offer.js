// The fifth moves that were offered, which a tree keeps on its fifth node as SGF's FA or 5A.

import { cellOf, LETTERS, pointOf } from "../gomoku/position.js";
import { nodesAlong, remarked } from "./tree.js";

/** @import { Tree } from "./tree.js" */

const TO_FIFTH = [0, 0, 0, 0, 0];

/** @type {(tree: Tree) => Point[]} */
export function offerOf(tree) {
  const values = nodesAlong(tree, TO_FIFTH).flatMap(({ remarks: { properties } }) => [
    ...(properties?.FA ?? []),
    ...(properties?.["5A"] ?? []),
  ]);
  return [...new Set(values)]
    .map(([x, y]) => ({ x: LETTERS.indexOf(x), y: LETTERS.indexOf(y) }))
    .filter(({ x, y }) => x >= 0 && x < tree.width && y >= 0 && y < tree.height)
    .map((cell) => pointOf(cell, tree.height));
}

/** @type {(tree: Tree, fifths: Point[]) => Tree} */
export function withOffer(tree, fifths) {
  const cells = fifths.map((point) => cellOf(point, tree.height));
  const FA = cells.map(({ x, y }) => LETTERS[x] + LETTERS[y]);
  const path = TO_FIFTH.slice(0, nodesAlong(tree, TO_FIFTH).length - 1);
  return FA.length > 0 ? remarked(tree, path, { properties: { FA } }) : tree;
}
