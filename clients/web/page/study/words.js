// A study in words: its title and its result.

import { capital, counted } from "../lib/format.js";
import { continued } from "./tree.js";

/** @import { Tree } from "./tree.js" */

/** @type {Record<string, string>} */
const WAYS = { "": "", r: " by resignation", t: " on time", f: " by forfeit" };

/**
 * SGF's RE, which is free text where it is not one of these.
 * @param {string} result
 */
export function resultInWords(result) {
  const [, winner, way] = /^([bw])\+(r|resign|t|time|f|forfeit|)$/i.exec(result.trim()) ?? [];
  if (winner)
    return `${/b/i.test(winner) ? "Black" : "White"} won${WAYS[way.charAt(0).toLowerCase()]}`;
  return /^(0|([bw]\+)?draw|jigo)$/i.test(result.trim()) ? "Drawn" : `Result: ${result}`;
}

/** @type {(tree: Tree) => string} */
export const termsOf = ({ rule, width, height }) => `${capital(rule)} · ${width}×${height}`;

/** @type {(tree: Tree) => string} */
export function titleOf(tree) {
  const { title, black_name: black, white_name: white } = tree.info;
  if (title) return title;
  if (black || white) return `${black ?? "Black"} – ${white ?? "White"}`;
  return `${termsOf(tree)}, ${counted(continued(tree, []).length, "move")}`;
}
