// A tournament for a room to read: it fills the window, and turns its own pages.

import { Board } from "../gomoku/board.js";
import { disc } from "../gomoku/controls.js";
import { COLORS } from "../gomoku/position.js";
import { iconButton } from "../lib/controls.js";
import { h, redraw } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { sessionOf } from "../play/games.js";
import { playerName } from "../play/words.js";
import {
  description,
  isInPlay,
  pairingsTable,
  stage,
  standingsTable,
  tournamentAddress,
} from "./standings.js";

/** @import { Child } from "../lib/dom.js" */

/** What club.css leaves room for. */
const ROWS = 16;
const PAGE_MS = 8000;

export class Projector {
  #board = new Board();
  #turns = 0;
  #timer = setInterval(() => {
    this.#turns++;
    redraw();
  }, PAGE_MS);
  /**
   * The game on the board.
   * @type {import("../play/session.js").Session | null}
   */
  #featured = null;

  stop() {
    clearInterval(this.#timer);
    this.#featured?.close();
  }

  /**
   * Shows the highest board that is still in play.
   * @param {Tournament} now
   */
  follow(now) {
    const game = now.pairings.find(isInPlay)?.game;
    if (!game || game === this.#featured?.game) return;
    this.#featured?.close();
    this.#featured = sessionOf(game);
    this.#featured.open();
  }

  /** @type {(title: string, length: number, render: (from: number) => Child) => Child} */
  #paged(title, length, render) {
    const pages = Math.max(1, Math.ceil(length / ROWS));
    const at = this.#turns % pages;
    const heading = h("h2", {}, title, pages > 1 && ` (${at + 1}/${pages})`);
    return h("section", { key: title }, heading, render(at * ROWS));
  }

  /** @param {Tournament} now */
  #renderSide({ status, standings, tournament }) {
    const state = this.#featured?.state;
    if (status === "open") {
      const url = new URL(tournamentAddress(tournament), location.href);
      const where = h("b", {}, `${url.host}${url.pathname.replace(/\/$/, "")}`);
      return h("section.placard", {}, "To play, open", where, "and go to Club");
    }
    if (status === "over") {
      const winners = standings.filter(({ rank, points }) => rank === 1 && points > 0).slice(0, 5);
      const names = winners.map(({ player }) => h("b", {}, h("bdi", {}, player ?? "Deleted")));
      return (
        names.length > 0 && h("section.placard", {}, names.length > 1 ? "Winners" : "Winner", names)
      );
    }
    if (!state) return false;
    const names = COLORS.map((color) =>
      h("p", {}, disc(color), h("bdi", {}, playerName(state, color))),
    );
    const board = this.#board.render({ position: state, line: state.line, pick() {} });
    return h("section.featured", { key: "board" }, board, names);
  }

  /** @param {Tournament} now */
  render(now) {
    const pairings = now.pairings.filter(({ round }) => round === now.round);
    const leave = () => (location.hash = tournamentAddress(now.tournament));
    const facts = `${counted(now.entrants, "entrant")} · ${description(now)}`;
    return [
      h(
        "div.projector",
        {},
        h(
          "div.banner",
          {},
          h("div", {}, h("h1", {}, now.name), h("p", {}, facts)),
          h("b", {}, stage(now)),
          iconButton("close", "Leave the projector", leave),
        ),
        h(
          "div.panes",
          {},
          this.#paged(now.round > 0 ? "Standings" : "Entrants", now.standings.length, (from) =>
            standingsTable(now, { from, count: ROWS }, false),
          ),
          now.status === "playing" &&
            this.#paged("Pairings", pairings.length, (from) =>
              pairingsTable(pairings.slice(from, from + ROWS)),
            ),
          this.#renderSide(now),
        ),
      ),
    ];
  }
}
