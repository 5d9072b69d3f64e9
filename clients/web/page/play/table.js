// The screen of one game, for a player or a watcher.

import { Figures } from "../classic/figures.js";
import { newRating, vouched } from "../club/result.js";
import { Board } from "../gomoku/board.js";
import { boardPreferences, disc, moveList, openingFacts } from "../gomoku/controls.js";
import { COLORS, EMPTY, moverOf, other, positionOf } from "../gomoku/position.js";
import { card, linkButton, note, row, stepper } from "../lib/controls.js";
import { h, redraw } from "../lib/dom.js";
import { clockFace } from "../lib/format.js";
import { recall } from "../lib/storage.js";
import { sessionOf } from "./games.js";
import { openingScene } from "./opening.js";
import { actions, headline, prompt, shareButton, standingOffer, studyLink } from "./prompts.js";
import { isGuest, playerName, terms } from "./words.js";

const TICK_MS = 100;
const HURRY_MS = 15000;

export class Table {
  #board = new Board();
  #figures = new Figures();
  #timer = 0;
  /** @type {string | undefined} */
  #invite;
  /**
   * An earlier move that is being looked at, until the game has another.
   * @type {{at: number, of: number} | null}
   */
  #lookingBack = null;

  /** @param {string} game */
  constructor(game) {
    this.session = sessionOf(game.toLowerCase());
  }

  title() {
    const { state } = this.session;
    if (state?.you && state.offer && state.offer.by !== state.you) return "An offer";
    return state ? headline(this.session, state) : "Game";
  }

  /** @param {URLSearchParams} query */
  enter(query) {
    const { session } = this;
    this.#invite = query.get("invite") ?? undefined;
    let faces = "";
    this.#timer = setInterval(() => {
      const clocks = COLORS.map((color) => clockFace(session.timeLeft(color)));
      const now = `${clocks} ${Math.ceil((session.graceLeft ?? 0) / 1000)}`;
      if (now !== faces) redraw();
      faces = now;
    }, TICK_MS);
    session.open();
  }

  leave() {
    clearInterval(this.#timer);
    this.#figures.stop();
    this.session.close();
  }

  /** @returns {import("../lib/view.js").Steps} */
  steps() {
    const last = this.session.moves.length;
    if (this.#lookingBack?.of !== last) this.#lookingBack = null;
    return {
      at: this.#lookingBack?.at ?? last,
      last,
      go: (at) => (this.#lookingBack = { at, of: last }),
    };
  }

  /** @param {Game} state */
  #renderBoard(state) {
    const { session } = this;
    const { at, last, go } = this.steps();
    const current = at === state.moves.length && at === last;
    return this.#board.render({
      position: positionOf(state, session.moves.slice(0, at)),
      line: current ? state.line : [],
      forbidden: current ? state.forbidden : [],
      unconfirmed: session.unconfirmed,
      marks: current && session.hint ? [{ point: session.hint.move, kind: "hint" }] : [],
      numberAfter: recall("numbers", false) ? 0 : undefined,
      placing: at === last && session.pointsLeft > 0 ? moverOf(state, last) : null,
      ...(at === last && openingScene(session, state)),
      pick: (point) => (at === last ? session.place(point) : go(last)),
    });
  }

  /** @type {(state: Game, color: Color) => import("../lib/dom.js").Child} */
  #renderPlayer(state, color) {
    const player = state.players[color];
    const left = this.session.timeLeft(color);
    const absence = player && !player.connected && (player.left ? "left" : "not connected");
    const named = color === state.you && player?.name;
    return h(
      "div.player",
      { class: this.session.turn === color && "active", "data-color": color },
      disc(color),
      h(
        "span.who",
        {},
        vouched(player, h("bdi", { title: playerName(state, color) }, playerName(state, color))),
        h(
          "small",
          { class: absence && "absent" },
          absence || (named ? "you" : isGuest(player) && "guest"),
        ),
        h("small.rating", {}, newRating(state, color)),
      ),
      state.clock &&
        h("span.clock", { role: "timer", class: left < HURRY_MS && "hurry" }, clockFace(left)),
    );
  }

  render() {
    const { session } = this;
    const { state } = session;
    if (session.missing || !state) {
      const seen = state ?? session.seen.state;
      const lost = card(
        h("h1", {}, "No such game"),
        note(
          session.token
            ? "This server does not have the game. Your seat is kept, in case it comes back."
            : "The link may be cut short, or the server no longer has the game.",
        ),
        row(
          linkButton("New game", "#/", { class: "primary" }),
          seen && seen.moves.length > 0 && studyLink(seen, false),
        ),
      );
      const board = this.#board.render({ position: seen ?? EMPTY, pick() {} });
      return [h("div.stage", {}, board), h("div.panel", {}, session.missing && lost)];
    }
    const own = state.you ?? "white";
    const steps = this.steps();
    const classic = state.settings.engine === "classic";
    /** @param {number} index */
    const remark = (index) =>
      classic ? this.#figures.remark(state, session.moves, index) : undefined;
    return [
      h("div.stage", {}, this.#renderBoard(state)),
      h(
        "div.panel.fitted",
        {},
        h(
          "section.card.players",
          {},
          this.#renderPlayer(state, other(own)),
          this.#renderPlayer(state, own),
        ),
        h(
          "section.card.status",
          {},
          standingOffer(session, state),
          h("h1", { "aria-live": "polite" }, headline(session, state)),
          h("div.prompt", {}, prompt(session, state, this.#invite)),
          actions(session, state, () => steps.go(steps.last)),
        ),
        classic && this.#figures.render(state, session.moves, steps.at),
        h(
          "section.card.record",
          {},
          h("h2", {}, terms(state)),
          openingFacts(state),
          moveList(positionOf(state, session.moves), steps, remark),
          stepper(steps),
          h("div.row.spread", {}, boardPreferences(), shareButton(state)),
        ),
      ),
    ];
  }
}
