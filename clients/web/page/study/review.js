// The review of the game: a graph of black's chances, and each mistake with the better move.

import { disc } from "../gomoku/controls.js";
import { chances } from "../gomoku/position.js";
import { button, clamp, note, primary, row } from "../lib/controls.js";
import { h, redraw } from "../lib/dom.js";
import { capital, counted } from "../lib/format.js";
import { Job } from "../lib/job.js";
import { toast } from "../lib/notices.js";
import { mainGame, nodesAlong, remarked, treeOfGame, treeToWire, withLine } from "./tree.js";
import { resultInWords } from "./words.js";

/** @type {Partial<Record<Verdict, {sign: string, glyph: Glyph, name: string}>>} */
const FAULTS = {
  mistake: { sign: "?", glyph: "?", name: "mistake" },
  blunder: { sign: "??", glyph: "??", name: "blunder" },
  missed_win: { sign: "×", glyph: "??", name: "missed win" },
};

const SAVED_PLIES = 9;
const GRAPH = { width: 400, height: 96, margin: 6 };

/** @type {(plies: ReviewedMove[], steps: {at: number, go: (at: number) => void}) => import("../lib/dom.js").Child} */
function graph(plies, { at, go }) {
  const { width, height, margin } = GRAPH;
  /** @param {number} ply */
  const x = (ply) => margin + (ply / plies.length) * (width - 2 * margin);
  /** @param {ReviewedMove} move */
  const y = ({ color, win_rate: rate = 0.5 }) =>
    margin + (color === "black" ? 1 - rate : rate) * (height - 2 * margin);
  const curve = plies.map((move) => `L${x(move.ply)} ${y(move)}`).join("");
  const edges = [y(plies[0]), y(plies[plies.length - 1])];
  /** @param {PointerEvent} event */
  const seek = (event) => {
    if (!event.buttons) return;
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const across = ((event.clientX - box.left) / box.width) * width;
    go(
      clamp(Math.round(((across - margin) / (width - 2 * margin)) * plies.length), 0, plies.length),
    );
    redraw();
  };
  return h(
    "svg.graph",
    {
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": "Black's chances after each move",
      onpointerdown: seek,
      onpointermove: seek,
    },
    h("path.area", { d: `M0 ${height}V${edges[0]}${curve}L${width} ${edges[1]}V${height}z` }),
    h("path.even", { d: `M0 ${height / 2}H${width}` }),
    h("path.now", { d: `M${x(at)} 0V${height}` }),
    plies
      .filter(({ verdict }) => FAULTS[verdict])
      .map((move) => h("circle", { class: move.verdict, cx: x(move.ply), cy: y(move), r: 4.5 })),
  );
}

/** @type {(depth: number) => import("./tree.js").Path} */
const onMainLine = (depth) => Array(depth).fill(0);

/** @param {ReviewedMove} move */
const betterMove = (move) =>
  `Better was ${move.best} (${chances({ win_in: move.best_win_in, win_rate: move.best_win_rate })}).`;

export class Reviewer {
  #reading = new Job("record.read");
  #job = new Job("record.review");
  #reviewed = "";
  #main;

  /** @param {import("./notebook.js").Notebook} notebook */
  constructor(notebook) {
    this.notebook = notebook;
    this.#main = mainGame(notebook.page.tree);
  }

  get #result() {
    return this.notebook.page.tree.info.result;
  }

  /** Where a record tells its result and its opening rule. */
  get #facts() {
    const { result, rules, title } = this.notebook.page.tree.info;
    return Object.fromEntries(Object.entries({ result, rules, title }).filter(([, text]) => text));
  }

  /** Forgets a review that is of another game. */
  follow() {
    this.#main = mainGame(this.notebook.page.tree);
    const game = JSON.stringify([this.#main.game, this.#facts]);
    if (game === this.#reviewed) return;
    this.#reviewed = game;
    this.#reading.clear();
    this.#job.clear();
  }

  stop() {
    this.#reading.stop();
    this.#job.stop();
  }

  /** The server's reader says how much of the line is a game, and what its result and rules mean. */
  async start() {
    const { game } = this.#main;
    if (this.#job.result || this.#job.running || game.moves.length === 0) return;
    const tree = treeOfGame(game, this.#facts);
    const record = await this.#reading.start({
      text: JSON.stringify(treeToWire(tree)),
      tree: true,
    });
    const [read] = record?.games ?? [];
    if (!read) return;
    const { moves, result, opening } = read;
    this.#job.start({ ...game, moves, result: result ?? undefined, opening });
  }

  /**
   * For the list of moves.
   * @returns {import("./moves.js").Verdicts}
   */
  verdicts() {
    const { depths } = this.#main;
    const nodes = nodesAlong(this.notebook.page.tree, onMainLine(depths[depths.length - 1]));
    const marked = new Map();
    for (const { ply, verdict } of this.#job.result?.plies ?? [])
      if (FAULTS[verdict])
        marked.set(nodes[depths[ply]], { kind: verdict, text: FAULTS[verdict].sign });
    return (node) => marked.get(node);
  }

  /** The last move of the game that is on the way to the node shown. */
  get #at() {
    const { path } = this.notebook.page;
    const left = path.findIndex((index) => index > 0);
    const reached = left < 0 ? path.length : left;
    return this.#main.depths.slice(1).filter((depth) => depth <= reached).length;
  }

  get #shown() {
    const inGame = this.notebook.page.path.every((index) => index === 0);
    return inGame ? this.#job.result?.plies[this.#at - 1] : undefined;
  }

  /**
   * Where its alternatives branch off.
   * @param {ReviewedMove} move
   */
  #before({ ply }) {
    return onMainLine(this.#main.depths[ply] - 1);
  }

  /**
   * Gives each fault its sign, a comment and the better line. What is there already stays.
   * @param {Review} review
   */
  #save({ plies, lost_at: lostAt }) {
    let { tree } = this.notebook.page;
    for (const move of plies) {
      const fault = FAULTS[move.verdict];
      if (!fault) continue;
      const path = onMainLine(this.#main.depths[move.ply]);
      const { comments = "", glyphs = fault.glyph } = nodesAlong(tree, path)[path.length].remarks;
      const lost = move.ply === lostAt ? ", and the move that lost" : "";
      const verdict = `A ${fault.name}${lost}. ${betterMove(move)}`;
      const both = comments.includes(verdict) ? comments : `${comments}\n${verdict}`.trim();
      tree = remarked(tree, path, { comments: both, glyphs });
      [tree] = withLine(tree, this.#before(move), move.pv.slice(0, SAVED_PLIES));
    }
    this.notebook.edit({ tree });
    toast("The verdicts and the better lines are in the tree.");
  }

  /** @returns {Partial<import("../gomoku/board.js").Scene>} */
  scene() {
    const move = this.#shown;
    if (!move || !FAULTS[move.verdict]) return {};
    return {
      marks: [
        { point: move.move, kind: `fault ${move.verdict}` },
        { point: move.best, kind: "hint" },
      ],
    };
  }

  #renderMove() {
    const move = this.#shown;
    if (!move) return [note("Pick a move of the game, or a point on the graph.")];
    const fault = FAULTS[move.verdict];
    const name = fault
      ? `a ${fault.name}`
      : move.placed
        ? "a stone of the opening"
        : move.verdict === "best"
          ? "the best move"
          : "a good move";
    return [
      h(
        "p",
        {},
        disc(move.color),
        ` ${move.ply}. ${move.move} is `,
        h("b", { class: move.verdict }, name),
        ` (${chances(move)}).`,
        fault && ` ${betterMove(move)}`,
      ),
      fault && button("Show its line", () => this.notebook.branch(move.pv, this.#before(move))),
    ];
  }

  /** @type {(review: Review, go: (ply: number) => void) => import("../lib/dom.js").Child} */
  #renderConclusion({ loser, lost_at: lostAt, decided }, go) {
    // One line, so that a phone has room for the verdict under it.
    const recorded = decided === "off_board" && resultInWords(this.#result);
    if (!loser || lostAt === null) {
      const plain = recorded ? `${recorded}, off the board.` : "No move lost the game.";
      return h("p.conclusion", {}, plain);
    }
    const fate = `${capital(loser)} ${decided ? "lost on" : "stands lost since"} move ${lostAt}.`;
    const text = recorded ? `${recorded}; move ${lostAt} lost.` : fate;
    return button(text, () => go(lostAt), { class: "plain conclusion" });
  }

  render() {
    const { game, depths } = this.#main;
    const review = this.#job.result;
    if (game.moves.length === 0 || review?.plies.length === 0)
      return [
        note("Open a game or play some moves, and each move of the main line will be judged here."),
      ];
    if (!review)
      return [
        this.#reading.status("Reading") || this.#job.status("Reviewing"),
        row(
          primary(
            `Review ${counted(game.moves.length, "move")}`,
            !this.#job.running && !this.#reading.running && (() => this.start()),
          ),
        ),
      ];
    /** @param {number} ply */
    const go = (ply) => this.notebook.go(onMainLine(depths[ply]));
    const at = this.#at;
    const { plies } = review;
    const tallies = Object.entries(FAULTS).map(([verdict, { sign, name }]) => {
      const found = plies.filter((move) => move.verdict === verdict);
      const next = found.find(({ ply }) => ply > at) ?? found[0];
      const text = found.length === 1 ? `1 ${name}` : `${found.length} ${name}s`;
      return button([h("b", { class: verdict }, sign), text], next && (() => go(next.ply)), {
        title: `Go to the next ${name}`,
      });
    });
    const hasFaults = plies.some(({ verdict }) => FAULTS[verdict]);
    return [
      this.#renderConclusion(review, go),
      h("div.row.verdict", { "aria-live": "polite" }, this.#renderMove()),
      graph(plies, { at, go }),
      h(
        "div.row.spread",
        {},
        note("The dark part is black's chances."),
        button("Save into the tree", hasFaults && (() => this.#save(review)), { class: "plain" }),
      ),
      h("div.row.tallies", {}, tallies),
    ];
  }
}
