// One game as this browser knows it: the server's latest state, and what we have asked for that it
// has not yet confirmed. A session of one of our games lasts as long as the page (games.js).

import { keepForecast } from "../classic/figures.js";
import { isInZone, moverOf, other, positionOf, stonesOf } from "../gomoku/position.js";
import { redraw } from "../lib/dom.js";
import { complain, isRefusal, link, Refusal } from "../lib/link.js";
import { report, speak, toast } from "../lib/notices.js";
import { clickStone } from "../lib/sound.js";
import * as intents from "./intents.js";
import { dueStone } from "./opening.js";
import { Outbox } from "./outbox.js";
import {
  forgetSeat,
  keepSeat,
  keepSighting,
  lastSeen,
  newToken,
  ownName,
  seatAt,
} from "./seats.js";

export class Session {
  /** @type {Game | null} */
  state = null;
  /** The server does not know the game. */
  missing = false;
  /** Its screen is open. */
  shown = false;
  /** It has ended while its screen was not open. */
  endedUnseen = false;
  joining = false;
  /**
   * The stones of an opening that is still being laid out.
   * @type {Point[]}
   */
  placed = [];
  /**
   * The fifth moves of an offer that the server does not have yet.
   * @type {Point[]}
   */
  marked = [];
  /** @type {SearchResult | null} */
  hint = null;
  /**
   * How far the computer is with its move.
   * @type {Thinking | null}
   */
  thinking = null;
  outbox = new Outbox(this);

  #receivedAt = 0;
  /** The server refuses our token, as after a reload that overtook a join. */
  #unseated = false;

  /** @param {string} game */
  constructor(game) {
    this.game = game;
    this.seen = lastSeen(game);
  }

  get token() {
    return this.#unseated ? undefined : seatAt(this.game)?.token;
  }

  open() {
    this.shown = true;
    this.endedUnseen = false;
    if (link.status === "online") this.catchUp();
  }

  close() {
    this.shown = false;
    if (!this.token) link.request("game.unwatch", { game: this.game }).catch(() => {});
  }

  /** Takes up our seat, or else watches. */
  async catchUp() {
    const { game, token } = this;
    try {
      if (!token) this.accept(await link.request("game.watch", { game }));
      else if (await this.#peek()) this.accept(await link.request("game.resume", { game, token }));
      this.missing = false;
    } catch (error) {
      this.missing = isRefusal(error, "not_found", "bad_argument");
      if (token && isRefusal(error, "not_allowed")) {
        this.#unseated = true;
        if (this.shown) await this.catchUp();
      } else if (!this.missing) complain(error);
    }
    redraw();
  }

  /**
   * Taking a seat sets the computer thinking if it owes a move, and waits for that. So its games
   * are first read from outside. Resolves to whether to take the seat.
   */
  async #peek() {
    const { opponent } = this.state ?? this.seen.state ?? {};
    if (opponent === "human" || (this.state && this.shown)) return true;
    const state = await link.request("game.get", { game: this.game });
    if (state.opponent === "human") return true;
    const you = state.players.black?.ai ? "white" : "black";
    this.accept({ ...state, you });
    return this.shown || state.clock?.running === you;
  }

  /** @param {Game} state */
  accept(state) {
    const before = this.state;
    const moved = !before || !intents.sameTurn(state, before);
    if (before && this.shown && state.moves.length > this.moves.length) {
      clickStone();
      speak(`${moverOf(state, state.moves.length - 1)} ${state.moves.at(-1)}`);
    }
    // An offer changes the revision, and leaves a half-placed opening as it is.
    if (moved) [this.placed, this.marked, this.hint, this.thinking] = [[], [], null, null];
    const lapsed = before?.offer && before.offer.by === before.you && !state.offer;
    if (lapsed && !moved && !this.outbox.has("game.answer")) toast("Your offer was declined.");
    if (lapsed && state.status === before.status && state.moves.length > before.moves.length)
      toast("Your offer has lapsed with that move.");
    if (state.status !== "over") this.endedUnseen = false;
    else if (this.seen.state?.status === "playing" && !this.shown) this.endedUnseen = true;
    this.state = state;
    this.#receivedAt = performance.now();
    if (state.you) this.#keep(state);
    redraw();
  }

  /** @param {Game} state */
  #keep(state) {
    const { state: before, changedAt } = this.seen;
    if (!seatAt(this.game)) keepSeat(this.game, {});
    if (before?.rev !== state.rev) {
      // A game from before dates were kept has none until it changes.
      const dated = before || state.status !== "over";
      this.seen = { state: { ...state, ai: undefined }, changedAt: dated ? Date.now() : changedAt };
      keepSighting(/** @type {import("./seats.js").Sighting} */ (this.seen));
    }
    keepForecast(state, state.moves.length - 1, state.ai);
  }

  /** @param {Thinking} thinking */
  hear(thinking) {
    if (thinking.done !== 1) this.thinking = thinking;
    else if (this.state?.you) keepForecast(this.state, this.moves.length, thinking);
  }

  /** Our turn, while it is on its way. */
  get #sending() {
    const { state } = this;
    return this.outbox.waiting.find((intent) => intent.stones && state && intent.applies(state));
  }

  /** The stones of ours that are overdue at the server. */
  get unconfirmed() {
    return this.outbox.overdue.flatMap((intent) => intent.stones ?? []);
  }

  /** The moves on the board, ours included. */
  get moves() {
    return [...(this.state?.moves ?? []), ...(this.#sending?.stones ?? this.placed)];
  }

  /** Who must act. What we have sent counts, unless it is overdue. */
  get turn() {
    const turn = this.state?.status === "playing" ? this.state.turn : null;
    const sending = this.#sending;
    return turn && sending && !this.outbox.overdue.includes(sending) ? other(turn) : turn;
  }

  get isOurTurn() {
    return this.turn !== null && this.turn === this.state?.you && !this.#sending;
  }

  /** How many more points we may place, mark or pick this turn. */
  get pointsLeft() {
    const step = this.state?.step;
    const due = !step || step.fifth ? 1 : (step.moves?.length ?? step.fifths ?? 0);
    return this.isOurTurn ? due - this.placed.length - this.marked.length : 0;
  }

  /**
   * Our clock runs until the server has our move, as it does there.
   * @param {Color} color
   */
  timeLeft(color) {
    const clock = this.state?.clock;
    if (!clock) return 0;
    const now = performance.now();
    const handedOver = Math.max(this.#sending?.receivedAt ?? now, this.#receivedAt);
    const spent = color === clock.running ? handedOver - this.#receivedAt : now - handedOver;
    return Math.max(0, clock[`${color}_ms`] - (clock.running ? spent : 0));
  }

  /** How long the side to act has for its first action, in a game that the server has made. */
  get graceLeft() {
    const grace = this.state?.grace_ms;
    return grace && Math.max(0, grace - (performance.now() - this.#receivedAt));
  }

  /** @param {Point} point */
  place(point) {
    const { state } = this;
    if (!state || !this.isOurTurn) return;
    const { step } = state;
    const due = step?.moves?.[this.placed.length];
    if (point === this.placed.at(-1)) this.placed.pop();
    else if (this.marked.includes(point)) this.marked.splice(this.marked.indexOf(point), 1);
    else if (this.pointsLeft === 0 || stonesOf(positionOf(state, this.moves)).has(point)) return;
    else if (state.forbidden.includes(point)) toast(`Renju forbids ${point} for black.`);
    else if (due && !isInZone(point, due)) toast(`This stone must be ${dueStone(due)}.`);
    else if (step?.fifth?.includes(point) === false) toast("Pick one of the fifth moves offered.");
    else this.#add(point, step);
  }

  /** @type {(point: Point, step: Step | undefined) => void} */
  #add(point, step) {
    clickStone();
    (step?.fifths ? this.marked : this.placed).push(point);
    if (!step) this.takeTurn(`your move ${point}`, "game.move", { move: point }, [point]);
    else if (step.fifth)
      this.takeTurn(`your pick ${point}`, "game.choose", { fifth: point }, [point]);
    else if (step.moves && !step.count && this.pointsLeft === 0) this.sendStones();
  }

  /** @param {number} [count] of fifth moves, where the step asks for one */
  sendStones(count) {
    this.takeTurn("your opening", "game.choose", { moves: this.placed, count }, this.placed);
  }

  /** The marks stay, so that an offer that is refused can be mended. */
  sendOffer() {
    this.takeTurn("your offer", "game.choose", { fifths: [...this.marked] });
  }

  /** @type {(what: string, op: intents.Intent["op"], fields: object, stones?: Point[]) => void} */
  takeTurn(what, op, fields, stones) {
    if (!this.state || !this.isOurTurn) return;
    [this.placed, this.hint] = [[], null];
    this.outbox.send(intents.turn(this.state, what, op, fields, stones));
  }

  async askHint() {
    const rev = this.state?.rev;
    const fields = { game: this.game, token: this.token };
    const hint = await link.request("game.hint", fields).catch(complain);
    if (hint && rev === this.state?.rev && this.isOurTurn) this.hint = hint;
    redraw();
  }

  /** @param {string | undefined} invite */
  async join(invite) {
    const { game } = this;
    // Kept first, in case the page is reloaded before the answer.
    const token = seatAt(game)?.token ?? newToken();
    keepSeat(game, { token });
    this.joining = this.#unseated = true;
    try {
      const state = await link.request("game.join", { game, token, invite, name: ownName() });
      this.#unseated = false;
      this.accept(state);
      link.request("game.unwatch", { game }).catch(complain);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!this.seen.state) forgetSeat(game);
      report(error.message);
    }
    this.joining = false;
    redraw();
  }
}
