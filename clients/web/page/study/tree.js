// A tree of variations. Nodes never change: an edit copies the way down to its node and shares the
// rest, so every earlier state can be kept for undo. Nothing here recurses, since lines can be long.

import { COLORS, other, stonesOf } from "../gomoku/position.js";

/**
 * @typedef {object} TreeNode
 * @property {Point | null} move
 * @property {Color} color who made the move; with none, who moved last
 * @property {TreeNode[]} children the first goes on with the main line
 * @property {Remarks} remarks
 *
 * @typedef {Omit<WireTree, "moves" | "colors" | keyof Remarks> & {root: TreeNode}} Tree
 * @typedef {number[]} Path which child to take at each node, from the root
 */

/** @type {(keyof Remarks)[]} */
const COLUMNS = ["comments", "labels", "marks", "glyphs", "setup", "ms", "properties"];

/** @type {Remarks} */
const NO_REMARKS = Object.freeze({});

/** @type {(move: Point | null, color: Color, remarks?: Remarks) => TreeNode} */
export const nodeOf = (move, color, remarks = NO_REMARKS) => ({
  move,
  color,
  children: [],
  remarks,
});

/**
 * A first child with nothing in it is how SGF says that the game stops here, and that its siblings
 * are only tries.
 * @type {(node: TreeNode) => boolean}
 */
export const isStop = ({ move, children, remarks }) =>
  !move && children.length === 0 && Object.keys(remarks).length === 0;

/**
 * Who is to move after this node.
 * @type {(node: TreeNode) => Color}
 */
export function turnAfter({ move, color, remarks }) {
  const stated = !move && remarks.properties?.PL?.[0];
  return stated ? (/w|2/i.test(stated) ? "white" : "black") : other(color);
}

/** @type {(wire: WireTree) => Tree} */
export function treeFromWire(wire) {
  const { rule, rule_guessed, width, height, first, info } = wire;
  const nodes = [nodeOf(null, other(first))];
  const forks = [];
  let [last] = nodes;
  for (const word of wire.moves.match(/[()]|[^\s()]+/g) ?? []) {
    if (word === "(") forks.push(last);
    else if (word === ")") last = forks.pop() ?? last;
    else {
      const color = wire.colors?.[nodes.length] ?? other(last.color);
      const node = word === "-" ? nodeOf(null, last.color) : nodeOf(word, color);
      last.children.push(node);
      nodes.push((last = node));
    }
  }
  for (const column of COLUMNS)
    for (const [number, value] of Object.entries(wire[column] ?? {})) {
      const node = nodes[Number(number)];
      node.remarks = { ...node.remarks, [column]: value };
    }
  return { rule, rule_guessed, width, height, first, info, root: nodes[0] };
}

/** @type {(tree: Tree) => WireTree} */
export function treeToWire({ root, ...board }) {
  /** @type {Record<string, Record<number, unknown>>} */
  const columns = {};
  const words = [];
  /** @type {([TreeNode, Color, string] | ")")[]} */
  const due = [[root, board.first, ""]];
  for (let number = 0, next; (next = due.pop());) {
    if (next === ")") {
      words.push(next);
      continue;
    }
    const [node, turn, opener] = next;
    if (number > 0) words.push(opener + (node.move ?? "-"));
    if (node.move && node.color !== turn) (columns.colors ??= {})[number] = node.color;
    if (node.remarks !== NO_REMARKS)
      for (const [column, value] of Object.entries(node.remarks))
        (columns[column] ??= {})[number] = value;
    number++;
    const forks = node.children.length > 1;
    for (let index = node.children.length - 1; index >= 0; index--) {
      if (forks) due.push(")");
      due.push([node.children[index], node.move ? other(node.color) : turn, forks ? "(" : " "]);
    }
  }
  return { ...board, ...columns, moves: words.join("").trim() };
}

/** @type {(position: Position, info?: Tree["info"]) => Tree} */
export function treeOfGame({ rule, width, height, first, moves, ...stones }, info = {}) {
  const setup = COLORS.flatMap((color) => stones[color].map((point) => [point, color]));
  const board = { rule, rule_guessed: false, width, height, first, info };
  const more = setup.length > 0 && { setup: { 0: Object.fromEntries(setup) } };
  return treeFromWire({ ...board, ...more, moves: moves.join(" ") });
}

/**
 * The root, and each node on the way.
 * @type {(tree: Tree, path: Path) => TreeNode[]}
 */
export function nodesAlong({ root }, path) {
  const nodes = [root];
  for (const index of path) {
    const child = nodes[nodes.length - 1].children[index];
    if (!child) break;
    nodes.push(child);
  }
  return nodes;
}

/**
 * The path, and on from it by first children.
 * @type {(tree: Tree, path: Path) => Path}
 */
export function continued(tree, path) {
  const longer = [...path];
  let [node] = nodesAlong(tree, path)[path.length].children;
  for (; node && !isStop(node); [node] = node.children) longer.push(0);
  return longer;
}

/** @type {(tree: Tree, path: Path, change: (node: TreeNode) => Partial<TreeNode>) => Tree} */
export function changed(tree, path, change) {
  const nodes = nodesAlong(tree, path);
  let node = { ...nodes[path.length], ...change(nodes[path.length]) };
  for (let depth = path.length - 1; depth >= 0; depth--) {
    const children = [...nodes[depth].children];
    children[path[depth]] = node;
    node = { ...nodes[depth], children };
  }
  return { ...tree, root: node };
}

/**
 * An empty value takes the remark away.
 * @type {(tree: Tree, path: Path, more: Remarks) => Tree}
 */
export const remarked = (tree, path, more) =>
  changed(tree, path, ({ remarks }) => ({
    remarks: Object.fromEntries(
      Object.entries({ ...remarks, ...more }).filter(
        ([, value]) => typeof value === "number" || Object.keys(value ?? "").length > 0,
      ),
    ),
  }));

/**
 * Adds a last child. Unless it `goesOn`, it does not lengthen the main line.
 * @type {(tree: Tree, path: Path, child: TreeNode, goesOn: boolean) => [Tree, Path]}
 */
export function withChild(tree, path, child, goesOn) {
  const parent = nodesAlong(tree, path)[path.length];
  const endsGame = parent.children.length === 0 && !goesOn && path.every((index) => index === 0);
  const children = [...parent.children, ...(endsGame ? [nodeOf(null, parent.color)] : []), child];
  return [changed(tree, path, () => ({ children })), [...path, children.length - 1]];
}

/**
 * Follows these moves from `path`, adding those that are new. Gives the path to the first.
 * @type {(tree: Tree, path: Path, moves: Point[], goesOn?: boolean) => [Tree, Path]}
 */
export function withLine(tree, path, moves, goesOn = false) {
  let end = path;
  for (const move of moves) {
    const parent = nodesAlong(tree, end)[end.length];
    const color = end.length === 0 ? tree.first : turnAfter(parent);
    const known = parent.children.findIndex((child) => child.move === move);
    if (known >= 0) end = [...end, known];
    else [tree, end] = withChild(tree, end, nodeOf(move, color), goesOn);
  }
  return [tree, end.slice(0, path.length + 1)];
}

/** @type {(tree: Tree, path: Path) => Tree} */
export const without = (tree, path) =>
  changed(tree, path.slice(0, -1), (parent) => {
    const children = parent.children.filter((_, index) => index !== path[path.length - 1]);
    return { children: children.length === 1 && isStop(children[0]) ? [] : children };
  });

/**
 * How much of the path leads to its last turn off a line; 0 on the main line.
 * @type {(path: Path) => number}
 */
export const lastTurn = (path) => path.map((index) => index > 0).lastIndexOf(true) + 1;

/**
 * Moves the variation that the path is in ahead of the one before it or, `toTop`, of them all.
 * @type {(tree: Tree, path: Path, toTop: boolean) => [Tree, Path]}
 */
export function promoted(tree, path, toTop) {
  const depth = lastTurn(path) - 1;
  const [from, to] = [path[depth], toTop ? 0 : path[depth] - 1];
  const reordered = changed(tree, path.slice(0, depth), ({ children }) => {
    const others = children.filter(
      (child, index) => index !== from && !(to === 0 && index === 0 && isStop(child)),
    );
    return { children: [...others.slice(0, to), children[from], ...others.slice(to)] };
  });
  return [reordered, path.map((index, at) => (at === depth ? to : index))];
}

/**
 * The same stones, all set up.
 * @type {(position: Position, first: Color, edits?: Remarks["setup"]) => Position}
 */
export function flattened(position, first, edits = {}) {
  const stones = [...stonesOf(position)].map(([point, { color }]) => [point, color]);
  const cells = Object.entries({ ...Object.fromEntries(stones), ...edits });
  const [black, white] = COLORS.map((color) =>
    cells.filter(([, stone]) => stone === color).map(([point]) => point),
  );
  return { ...position, black, white, first, moves: [] };
}

/**
 * What the last of these nodes shows. A position's moves alternate, so all before an edit of the
 * board or a move out of turn becomes set-up stones.
 * @type {(tree: Tree, nodes: TreeNode[]) => Position}
 */
export function positionAfter({ rule, width, height, first, root }, nodes) {
  /** @type {Position} */
  let position = { rule, width, height, black: [], white: [], first, moves: [] };
  let turn = first;
  for (const node of nodes) {
    const { move, color, remarks } = node;
    if (move && color !== turn) position = flattened(position, color);
    if (move) position.moves.push(move);
    const stated = !move && node !== root && remarks.properties?.PL;
    const next = move || stated ? turnAfter(node) : turn;
    if (remarks.setup || (stated && next !== turn))
      position = flattened(position, next, remarks.setup);
    turn = next;
  }
  return position;
}

/**
 * The main line as one game, as far as it is one, with the depth of each position's node.
 * @type {(tree: Tree) => {game: Position, depths: number[]}}
 */
export function mainGame(tree) {
  const nodes = nodesAlong(tree, continued(tree, []));
  const depths = [];
  let end = 0;
  for (let last; end < nodes.length; end++) {
    const { move, color, remarks } = nodes[end];
    if (last && (remarks.setup || (move ? color === last : remarks.properties?.PL))) break;
    if (!move) continue;
    depths.push(...(last ? [end] : [end - 1, end]));
    last = color;
  }
  return { game: positionAfter(tree, nodes.slice(0, end)), depths: depths.length ? depths : [0] };
}

/**
 * Each node once, in no particular order.
 * @param {TreeNode} root
 */
export function* everyNode(root) {
  for (let due = [root], node; (node = due.pop());) {
    yield node;
    for (const child of node.children) due.push(child);
  }
}
