// A player's intents that the server has not confirmed. They go one at a time, in order, and each
// either happens or is reported.

import { redraw } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { isRefusal, link, Refusal } from "../lib/link.js";
import { report } from "../lib/notices.js";

/** @import { Intent } from "./intents.js" */
/** @typedef {Intent & {sent?: boolean, overdue?: boolean, receivedAt?: number}} Sending */

/** On a good connection the answer comes sooner, and nothing need be said. */
const OVERDUE_MS = 700;

export class Outbox {
  /** @type {Sending[]} */
  #waiting = [];
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
  }

  /** Those that the latest state does not show to have happened. */
  get waiting() {
    const { state } = this.session;
    return this.#waiting.filter((intent) => !(state && intent.sent && intent.done(state)));
  }

  /** Those that the player should know are not through. */
  get overdue() {
    const online = link.status === "online";
    return this.waiting.filter(({ overdue, receivedAt }) => overdue && !(online && receivedAt));
  }

  /** @type {(op: Intent["op"]) => boolean} */
  has(op) {
    return this.waiting.some((intent) => intent.op === op);
  }

  /**
   * Resolves to whether it happened.
   * @param {Sending} intent
   */
  async send(intent) {
    this.#waiting.push(intent);
    const timer = setTimeout(() => {
      intent.overdue = true;
      redraw();
    }, OVERDUE_MS);
    const delivery = intent.atOnce
      ? this.#deliver(intent)
      : (this.#last = this.#last.then(() => this.#deliver(intent)));
    redraw();
    const failure = await delivery;
    clearTimeout(timer);
    this.#waiting = this.#waiting.filter((each) => each !== intent);
    if (failure) report(`${capital(intent.what)} did not go through. ${failure}`);
    redraw();
    return !failure;
  }

  /**
   * Resolves to why it failed, or to nothing.
   * @param {Sending} intent
   */
  async #deliver(intent) {
    const { session } = this;
    for (let spent = false; ;) {
      const state = /** @type {Game} */ (session.state);
      if (intent.sent && intent.done(state)) return "";
      if (spent || !intent.applies(state))
        return state.status === "over" ? "The game had ended." : "The game had moved on.";
      try {
        const rev = intent.atOnce ? undefined : state.rev;
        intent.sent = true;
        session.accept(await this.#request(intent, rev));
        return "";
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        intent.receivedAt = undefined;
        if (!isRefusal(error, "conflict", "game_over")) return error.message;
        await session.catchUp();
        if (session.state?.rev === state.rev) return error.message;
        spent = !!intent.once && error.resent;
      }
    }
  }

  /** @type {(intent: Sending, rev: number | undefined) => Promise<Game>} */
  #request(intent, rev) {
    const { game, token, state } = this.session;
    // Against the computer the answer waits for its move, so having arrived must do.
    const onReceived = () => {
      if (state?.opponent === "ai") intent.receivedAt ??= performance.now();
    };
    const fields = /** @type {Seated} */ ({ game, token, rev, ...intent.fields });
    return link.request(intent.op, fields, { onReceived });
  }
}
