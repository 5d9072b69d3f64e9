// The studies that this browser keeps. One that has been edited stays until it is removed; of those
// that were only opened, the latest does.

import { forget, recall, remember } from "../lib/storage.js";
import { treeFromWire, treeToWire } from "./tree.js";

/**
 * @import { Page } from "./notebook.js"
 * @typedef {{id: string, title: string, edited: boolean, changedAt: number}} Shelved
 */

/**
 * The latest first.
 * @returns {Shelved[]}
 */
export const shelved = () => recall("studies", /** @type {Shelved[]} */ ([]));

/** @param {string} id */
export function unshelve(id) {
  remember(
    "studies",
    shelved().filter((each) => each.id !== id),
  );
  forget(`study ${id}`);
  forget(`study ${id} at`);
}

/** @type {(page: Page, title: string) => void} */
export function shelve({ id, tree, growing, edited }, title) {
  for (const each of shelved()) if (!each.edited && each.id !== id) unshelve(each.id);
  remember(`study ${id}`, { tree: treeToWire(tree), growing, edited });
  const others = shelved().filter((each) => each.id !== id);
  remember("studies", [{ id, title, edited, changedAt: Date.now() }, ...others]);
}

/** @param {Page} page */
export const shelvePlace = ({ id, path }) => remember(`study ${id} at`, path);

/** @type {(id: string) => Page | null} */
export function fromShelf(id) {
  /** @type {{tree?: WireTree, growing: boolean, edited: boolean}} */
  const { tree, growing, edited } = recall(`study ${id}`, { growing: false, edited: false });
  const path = recall(`study ${id} at`, /** @type {number[]} */ ([]));
  return tree ? { id, tree: treeFromWire(tree), path, growing, edited, kept: true } : null;
}
