// The game under study, a side line off it, and the move that is shown. Changes show at once; the
// server then referees them, and one that it refuses is taken back.

import { EMPTY, moverOf, positionOf, stonesOf } from "../gomoku/position.js";
import { redraw } from "../lib/dom.js";
import { complain, link } from "../lib/link.js";
import { toast } from "../lib/notices.js";
import { clickStone } from "../lib/sound.js";

/**
 * @typedef {object} Page never changed in place
 * @property {Position} game
 * @property {import("./address.js").Names} names
 * @property {string} [result] as its record stated it
 * @property {{from: number, moves: Point[]} | null} side all its moves, from the game's first
 * @property {number} at
 */

export class Notebook {
  /** @type {Page} */
  page = { game: EMPTY, names: {}, side: null, at: 0 };
  /**
   * The referee's word on the position shown, once it has come.
   * @type {State | null}
   */
  state = null;
  #sound = this.page;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /** The moves being followed: the side line's, or else the game's. */
  get line() {
    return this.page.side?.moves ?? this.page.game.moves;
  }

  get position() {
    return positionOf(this.page.game, this.line.slice(0, this.page.at));
  }

  get turn() {
    return moverOf(this.page.game, this.page.at);
  }

  /**
   * Resolves to whether the change stands.
   * @param {Partial<Page>} changes
   */
  async change(changes) {
    const gameChanged = changes.game && changes.game !== this.#sound.game;
    const page = (this.page = { ...this.page, ...changes });
    this.state = null;
    this.onChange();
    redraw();
    try {
      const [state] = await Promise.all([
        link.request("position.get", this.position),
        gameChanged && page.at < page.game.moves.length && link.request("position.get", page.game),
      ]);
      this.#sound = page;
      if (page === this.page) this.state = state;
      redraw();
      return true;
    } catch (error) {
      complain(error);
      if (page === this.page && page !== this.#sound) this.change({ ...this.#sound });
      return false;
    }
  }

  /** @type {(game: Position, names?: Page["names"], more?: Partial<Page>) => Promise<boolean>} */
  load(game, names = {}, more = {}) {
    const at = game.moves.length;
    return this.change({
      game: positionOf(game),
      names,
      result: undefined,
      side: null,
      at,
      ...more,
    });
  }

  /** @param {number} at */
  go(at) {
    const { side } = this.page;
    if (at !== this.page.at) this.change({ at, side: side && at >= side.from ? side : null });
  }

  /**
   * Makes a side line of these moves, played after move `from`, and shows the first.
   * @param {Point[]} moves
   */
  branch(moves, from = this.page.at) {
    const side = {
      from: Math.min(from, this.page.side?.from ?? from),
      moves: [...this.line.slice(0, from), ...moves],
    };
    this.change({ side, at: from + 1 });
  }

  /** @param {Point} point */
  play(point) {
    const { game, side, at } = this.page;
    if (stonesOf(this.position).has(point)) return;
    if (this.state?.status === "over")
      return toast("This game is over. Step back to try another move.");
    if (this.state?.forbidden.includes(point)) return toast(`Renju forbids ${point} for black.`);
    clickStone();
    if (point === this.line[at]) this.go(at + 1);
    else if (side || at < game.moves.length) this.branch([point]);
    else this.load(positionOf(game, [...game.moves, point]), this.page.names);
  }

  leaveSideLine() {
    this.change({ at: this.page.side?.from ?? this.page.at, side: null });
  }

  keepSideLine() {
    this.load(positionOf(this.page.game, this.line), this.page.names, { at: this.page.at });
  }
}
