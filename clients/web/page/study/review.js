// The review of the game: a graph of black's chances, and each mistake with the better move.

import { disc } from "../gomoku/controls.js";
import { chances } from "../gomoku/position.js";
import { button, clamp, note, primary, row } from "../lib/controls.js";
import { h, redraw } from "../lib/dom.js";
import { capital, counted } from "../lib/format.js";
import { Job } from "../lib/job.js";

/** @type {Partial<Record<Verdict, {sign: string, name: string}>>} */
const FAULTS = {
  mistake: { sign: "?", name: "mistake" },
  blunder: { sign: "??", name: "blunder" },
  missed_win: { sign: "×", name: "missed win" },
};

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

export class Reviewer {
  #job = new Job("record.review");
  #reviewed = "";

  /** @param {import("./notebook.js").Notebook} notebook */
  constructor(notebook) {
    this.notebook = notebook;
  }

  /** Forgets a review that is of another game. */
  follow() {
    if (this.#reviewed !== JSON.stringify(this.notebook.page.game)) this.#job.clear();
  }

  stop() {
    this.#job.stop();
  }

  start() {
    const { game } = this.notebook.page;
    if (this.#job.result || this.#job.running || game.moves.length === 0) return;
    this.#reviewed = JSON.stringify(game);
    this.#job.start(game);
  }

  /**
   * For the list of moves.
   * @param {number} index
   */
  remark(index) {
    const verdict = this.#job.result?.plies[index]?.verdict;
    return verdict && FAULTS[verdict] && { kind: verdict, text: FAULTS[verdict].sign };
  }

  get #shown() {
    const { side, at } = this.notebook.page;
    return side && at > side.from ? undefined : this.#job.result?.plies[at - 1];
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
      : move.verdict === "best"
        ? "the best move"
        : "a good move";
    const better = chances({ win_in: move.best_win_in, win_rate: move.best_win_rate });
    const showLine = () => this.notebook.branch(move.pv, move.ply - 1);
    return [
      h(
        "p",
        {},
        disc(move.color),
        ` ${move.ply}. ${move.move} is `,
        h("b", { class: move.verdict }, name),
        ` (${chances(move)}).`,
        fault && ` Better was ${move.best} (${better}).`,
      ),
      fault && button("Show its line", showLine),
    ];
  }

  render() {
    const { notebook } = this;
    const { page } = notebook;
    const review = this.#job.result;
    if (page.game.moves.length === 0)
      return [note("Open a game or play some moves, and each will be judged here.")];
    if (!review)
      return [
        this.#job.status("Reviewing"),
        row(
          primary(
            `Review ${counted(page.game.moves.length, "move")}`,
            !this.#job.running && (() => this.start()),
          ),
        ),
      ];
    /** @param {number} at */
    const go = (at) => (at !== page.at || page.side) && notebook.change({ at, side: null });
    const at = page.side?.from ?? page.at;
    const { plies, loser, lost_at: lostAt } = review;
    const tallies = Object.entries(FAULTS).map(([verdict, { sign, name }]) => {
      const found = plies.filter((move) => move.verdict === verdict);
      const next = found.find(({ ply }) => ply > at) ?? found[0];
      const text = found.length === 1 ? `1 ${name}` : `${found.length} ${name}s`;
      return button([h("b", { class: verdict }, sign), text], next && (() => go(next.ply)), {
        title: `Go to the next ${name}`,
      });
    });
    return [
      loser && lostAt !== null
        ? button(`${capital(loser)} lost on move ${lostAt}.`, () => go(lostAt), {
            class: "plain conclusion",
          })
        : h("p.conclusion", {}, "No move lost the game."),
      h("div.row.verdict", { "aria-live": "polite" }, this.#renderMove()),
      graph(plies, { at, go }),
      note("The dark part is black's chances."),
      h("div.row.tallies", {}, tallies),
    ];
  }
}
