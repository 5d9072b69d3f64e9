// One game as this browser knows it: the server's latest state, and the stones that we have
// placed and it has not yet confirmed.

import { moverOf, other, positionOf, stonesOf } from "../gomoku/position.js";
import { redraw } from "../lib/dom.js";
import { complain, isRefusal, link } from "../lib/link.js";
import { speak, toast } from "../lib/notices.js";
import { clickStone } from "../lib/sound.js";
import {
  keepSeat,
  newToken,
  ownName,
  readOwnGame,
  seatAt,
  startGame,
  takeStarted,
} from "./seats.js";

/** How many stones each phase of swap2 takes. */
const STONES = { place: 3, choose_or_place: 2, choose: 0 };

export class Session {
  /** @type {Game | null} */
  state = null;
  missing = false;
  /** @type {Point[]} */
  placed = [];
  /** @type {SearchResult | null} */
  hint = null;

  #receivedAt = 0;
  /**
   * When our turn was sent, until it is answered.
   * @type {number | null}
   */
  #sentAt = null;

  /** @param {string} game */
  constructor(game) {
    this.game = game;
    this.seat = seatAt(game);
  }

  open() {
    link.listener = {
      reconnected: () => this.#catchUp(),
      state: (state) => this.#accept(state),
      presence: (presence) => {
        const player = presence.game === this.state?.game && this.state.players[presence.color];
        if (player) player.connected = presence.connected;
      },
    };
    const { state, move } = takeStarted(this.game);
    if (state) this.#accept(state);
    this.#catchUp();
    if (move) this.place(move);
  }

  /** Takes up our seat, or else watches. */
  async #catchUp() {
    const { game, seat } = this;
    try {
      if (seat && !this.state) this.#accept(await readOwnGame(game));
      const op = seat ? "game.resume" : "game.watch";
      this.#accept(await link.request(op, { game, token: seat?.token }));
    } catch (error) {
      this.missing = isRefusal(error, "not_found", "bad_argument");
      if (seat && isRefusal(error, "not_allowed")) {
        keepSeat(game, (this.seat = undefined));
        await this.#catchUp();
      } else if (!this.missing) complain(error);
    }
    redraw();
  }

  close() {
    link.listener = {};
    if (!this.seat) link.request("game.unwatch", { game: this.game }).catch(() => {});
  }

  /** @param {Game} state */
  #accept(state) {
    const before = this.state;
    if (state.game !== this.game || state.rev < (before?.rev ?? 0)) return;
    const last = state.moves.at(-1);
    if (before && state.moves.length > before.moves.length + this.placed.length) {
      clickStone();
      speak(`${moverOf(state, state.moves.length - 1)} ${last}`);
    }
    // An offer changes the revision, and leaves a half-placed opening as it is.
    const moved = String([state.moves, state.turn]) !== String([before?.moves, before?.turn]);
    if (moved) [this.placed, this.#sentAt, this.hint] = [[], null, null];
    if (before?.offer && before.offer.by === before.you && !state.offer && !moved)
      toast("The offer is off.");
    this.state = state;
    this.#receivedAt = performance.now();
    redraw();
  }

  /** The moves on the board, ours included. */
  get moves() {
    return [...(this.state?.moves ?? []), ...this.placed];
  }

  /** Who must act, counting what we have sent. */
  get turn() {
    const turn = this.state?.status === "playing" ? this.state.turn : null;
    return turn && this.#sentAt !== null ? other(turn) : turn;
  }

  get isOurTurn() {
    return this.turn !== null && this.turn === this.state?.you;
  }

  /** How many more stones we may place this turn. */
  get stonesLeft() {
    const phase = this.state?.phase;
    return this.isOurTurn ? (phase ? STONES[phase] : 1) - this.placed.length : 0;
  }

  /** @param {Color} color */
  timeLeft(color) {
    const clock = this.state?.clock;
    if (!clock) return 0;
    const now = performance.now();
    const handedOver = Math.max(this.#sentAt ?? now, this.#receivedAt);
    const spent = color === clock.running ? handedOver - this.#receivedAt : now - handedOver;
    return Math.max(0, clock[`${color}_ms`] - (clock.running ? spent : 0));
  }

  /**
   * @template {Exclude<keyof Ops & `game.${string}`, "game.new" | "game.list" | "game.hint">} Op
   * @param {Op} op
   * @param {Omit<Ops[Op][0], "game">} fields
   * @returns {Promise<Game | null>}
   */
  async act(op, fields) {
    const seated = { game: this.game, token: this.seat?.token, rev: this.state?.rev, ...fields };
    try {
      const state = await link.request(op, /** @type {Ops[Op][0]} */ (seated));
      this.#accept(state);
      return state;
    } catch (error) {
      // The game has moved on, perhaps by this very request before the connection dropped.
      if (isRefusal(error, "conflict", "game_over")) await this.#catchUp();
      else complain(error);
      return null;
    } finally {
      redraw();
    }
  }

  /**
   * @template {"game.move" | "game.choose"} Op
   * @param {Op} op
   * @param {Omit<Ops[Op][0], "game">} fields
   */
  async #takeTurn(op, fields) {
    const sentAt = (this.#sentAt = performance.now());
    this.hint = null;
    let rev = this.state?.rev;
    let state = await this.act(op, fields);
    // An offer that crossed our move is no reason to lose it.
    while (!state && this.#sentAt === sentAt && this.state?.rev !== rev) {
      rev = this.state?.rev;
      state = await this.act(op, fields);
    }
    if (this.#sentAt === sentAt) [this.placed, this.#sentAt] = [[], null];
    redraw();
    return state;
  }

  /** @param {Point} point */
  async place(point) {
    const { state } = this;
    if (!state || !this.isOurTurn) return;
    if (point === this.placed.at(-1)) this.placed.pop();
    else if (state.forbidden.includes(point)) toast(`Renju forbids ${point} for black.`);
    else if (this.stonesLeft > 0 && !stonesOf(positionOf(state, this.moves)).has(point)) {
      this.placed.push(point);
      clickStone();
      redraw();
      if (this.stonesLeft > 0) return;
      if (state.phase) await this.#takeTurn("game.choose", { moves: this.placed });
      else this.#keepScores(state, await this.#takeTurn("game.move", { move: point }));
    }
  }

  /** @param {Color} color */
  async takeColor(color) {
    this.placed = [];
    await this.#takeTurn("game.choose", { color });
  }

  /** @type {(before: Game, reply: Game | null) => void} */
  #keepScores({ moves: { length: index } }, reply) {
    if (reply?.settings.engine !== "classic" || !this.seat) return;
    const scores = (this.seat.scores ??= {});
    scores[index] = [reply.moves[index], reply.stone_score ?? 0];
    if (reply.ai) scores[index + 1] = [reply.ai.move, reply.ai.score];
    keepSeat(this.game, this.seat);
    redraw();
  }

  /**
   * Our stone's score, or the forecast that came with the classic opponent's.
   * @param {number} index
   */
  scoreOf(index) {
    const [move, score] = this.seat?.scores?.[index] ?? [];
    return move && move === this.state?.moves[index] ? score : undefined;
  }

  async askHint() {
    const rev = this.state?.rev;
    const fields = { game: this.game, token: this.seat?.token };
    const hint = await link.request("game.hint", fields).catch(complain);
    if (hint && rev === this.state?.rev && this.isOurTurn) this.hint = hint;
    redraw();
  }

  /** @param {string | undefined} invite */
  async join(invite) {
    if (this.seat) return;
    // Kept first, in case the page is reloaded before the answer.
    keepSeat(this.game, (this.seat = { token: newToken() }));
    if (await this.act("game.join", { invite, name: ownName(), rev: undefined }))
      link.request("game.unwatch", { game: this.game }).catch(complain);
    else keepSeat(this.game, (this.seat = undefined));
  }

  /** Against the computer a rematch is a new game, so that this one can still be studied. */
  async rematch() {
    if (!this.state?.you) return;
    const { opponent, settings, clock, opening, you, rule, width, height } = this.state;
    if (opponent === "human") return void (await this.act("game.offer", { kind: "rematch" }));
    await startGame({
      ...{ opponent, opening, rule, width, height, public: this.state.public },
      ...{ engine: settings.engine, level: settings.level, depth: settings.depth },
      clock: clock && { initial_ms: clock.initial_ms, increment_ms: clock.increment_ms },
      color: other(you),
    }).catch(complain);
  }
}
