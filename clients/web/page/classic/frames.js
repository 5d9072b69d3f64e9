// The classic opponent's trace as a tree, and as moments to step through: a move with replies is
// seen on the way down, and again on the way up, when its value is known.

import { cellOf, moverOf, pointOf, stonesOf } from "../gomoku/position.js";
import { capital, counted, grouped, range } from "../lib/format.js";

/**
 * @typedef {ClassicStep & {parent: Node | null, siblings: Node[], replies: Node[]}} Node
 * @typedef {{node: Node, valued: boolean}} Frame
 */

const CANDIDATE_DISTANCE = 2;

/** @type {(steps: ClassicStep[], truncated: boolean) => Frame[]} */
export function framesOf(steps, truncated) {
  /** @type {Frame[]} */
  const frames = [];
  /** @type {Node[]} */
  const open = [];
  /** @type {Node[]} */
  const roots = [];
  /** @param {number} ply */
  const closeFrom = (ply) =>
    frames.push(
      ...open
        .splice(ply - 1)
        .reverse()
        .map((node) => ({ node, valued: true })),
    );
  steps.forEach((step, index) => {
    closeFrom(step.ply);
    const parent = open.at(-1) ?? null;
    const node = { ...step, parent, siblings: parent?.replies ?? roots, replies: [] };
    node.siblings.push(node);
    open.push(node);
    if (steps[index + 1]?.ply > step.ply) frames.push({ node, valued: false });
  });
  if (!truncated) closeFrom(1);
  return frames;
}

/** @type {(node: Node | null) => Node[]} */
export const pathTo = (node) => (node ? [...pathTo(node.parent), node] : []);

/** @type {(nodes: Node[]) => Node | undefined} */
export const bestOf = (nodes) =>
  nodes.reduce((best, node) => (node.value > best.value ? node : best), nodes[0]);

/** @type {(node: Node) => Node[]} */
export const triedBefore = (node) => node.siblings.slice(0, node.siblings.indexOf(node));

/**
 * The moves that a cut-off after the last of `node`'s siblings left untried. The trace has only
 * those that were tried; under renju these may include a forbidden point.
 * @type {(position: Position, node: Node) => Point[]}
 */
export function skippedBeside(position, node) {
  const last = node.siblings[node.siblings.length - 1];
  if (!last.cutoff) return [];
  const { width, height } = position;
  const stones = [...stonesOf(position).keys(), ...pathTo(node.parent).map(({ move }) => move)];
  const cells = stones.map((point) => cellOf(point, height));
  const candidates = range(0, width - 1)
    .flatMap((x) => range(1, height).map((row) => ({ x, y: height - row })))
    .filter(({ x, y }) =>
      cells.some(
        (cell) => Math.max(Math.abs(cell.x - x), Math.abs(cell.y - y)) <= CANDIDATE_DISTANCE,
      ),
    )
    .map((cell) => pointOf(cell, height))
    .filter((point) => !stones.includes(point));
  return candidates.slice(candidates.indexOf(last.move) + 1);
}

/** @type {(position: Position, frame: Frame) => string} */
export function sentence(position, { node, valued }) {
  const { move, ply, stone_score: score, value, beta, parent } = node;
  const [mover, rival] = [0, 1].map((by) =>
    moverOf(position, position.moves.length + ply - 1 + by),
  );
  const tries = `${capital(mover)} tries ${move}, a stone that scores ${grouped(score)}`;
  if (!valued) return `${tries}. Its value depends on ${rival}'s best reply.`;

  const reply = bestOf(node.replies);
  const bounded = node.replies.at(-1)?.cutoff ? "at most " : "";
  const worth = reply
    ? `${capital(mover)}'s ${move} is worth ${bounded}${grouped(value)}: its ${grouped(score)}, less ${grouped(reply.value)} for the reply ${reply.move}.`
    : `${tries}. The search looks no further, so that is its value.`;
  if (node.cutoff && parent) {
    const skipped = skippedBeside(position, node).length;
    const rest = skipped > 0 ? `skips ${counted(skipped, "more move")} here` : "has none to skip";
    return `${worth} That reaches β = ${grouped(beta ?? 0)}: ${parent.move} can do no better for ${rival} than what has been found already. The cut-off ${rest}.`;
  }
  const best = bestOf(triedBefore(node));
  return best && best.value >= value
    ? `${worth} That does not beat ${best.move} (${grouped(best.value)}).`
    : `${worth} It is ${mover}'s best here so far.`;
}
