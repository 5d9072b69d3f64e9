// The first screen: start a game, go back to one, or join or watch another's.

import { Board } from "../gomoku/board.js";
import { EMPTY } from "../gomoku/position.js";
import { button, card, note } from "../lib/controls.js";
import { h, redraw } from "../lib/dom.js";
import { complain, link } from "../lib/link.js";
import { closeRemoved, isStarting, startGame } from "./games.js";
import { OwnList, publicEntry } from "./lists.js";
import { seatAt } from "./seats.js";
import { newGameFields, setup, setupFields } from "./setup.js";

const REFRESH_MS = 3000;
const PUBLIC_PAGE = 50;

export class Lobby {
  #board = new Board();
  #own = new OwnList();
  /** @type {GameSummary[]} */
  #public = [];
  #limit = PUBLIC_PAGE;
  #more = false;
  #timer = 0;
  /**
   * The stones that a game is being started with.
   * @type {Point[]}
   */
  #opening = [];

  title = () => "Gomoku";

  enter() {
    this.#refresh();
    this.#timer = setInterval(() => {
      if (!document.hidden && link.status === "online" && !link.stalled) this.#refresh();
    }, REFRESH_MS);
  }

  leave() {
    if (this.#timer) closeRemoved();
    clearInterval(this.#timer);
    this.#timer = 0;
  }

  async #refresh() {
    const listing = await link.request("game.list", { limit: this.#limit }).catch(complain);
    const { games = [], more = false } = listing ?? {};
    this.#public = games
      .filter((game) => game.public && game.status !== "over" && !game.you && !seatAt(game.game))
      .sort((a, b) => Number(b.status === "waiting") - Number(a.status === "waiting"));
    this.#more = more && this.#limit < 1000;
    redraw();
  }

  /** @param {Point} [move] */
  #start(move) {
    if (isStarting()) return;
    this.#opening = move ? [move] : [];
    startGame(newGameFields(), move);
  }

  render() {
    const { width, height, opponent, color, opening } = setup();
    const opens = opponent !== "human" && color === "black" && !opening;
    const board = this.#board.render({
      position: { ...EMPTY, width, height, moves: isStarting() ? this.#opening : [] },
      unconfirmed: link.stalled || link.status !== "online" ? this.#opening : [],
      placing: opens && !isStarting() ? "black" : null,
      pick: (point) => this.#start(opens ? point : undefined),
    });
    const label = opponent === "human" ? "Invite a friend" : "Play";
    const showMore = () => {
      this.#limit += PUBLIC_PAGE;
      this.#refresh();
    };
    return [
      h("div.stage.lobby", {}, board),
      h(
        "div.panel",
        {},
        card(
          h("h1", {}, "New game"),
          setupFields(),
          button(label, !isStarting() && (() => this.#start()), {
            class: "primary large",
            key: "start",
          }),
          opens && h("p.note.beside-board", {}, "Or just place your first stone on the board."),
        ),
        this.#own.render(),
        card(
          h("h2", {}, "Public games"),
          this.#public.length > 0
            ? h("ul.games", {}, this.#public.map(publicEntry))
            : note("Nobody has a public game just now."),
          this.#more && button("Show more", showMore),
        ),
      ),
    ];
  }
}
