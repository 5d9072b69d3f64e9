// The first screen: start a game, go back to one, or join or watch another's.

import { Board } from "../gomoku/board.js";
import { COLORS, EMPTY, other } from "../gomoku/position.js";
import { button, card, iconButton, note } from "../lib/controls.js";
import { h, redraw } from "../lib/dom.js";
import { complain, isRefusal, link } from "../lib/link.js";
import { ask } from "../lib/notices.js";
import { allSeats, keepSeat, readOwnGame, seatAt, startGame } from "./seats.js";
import { newGameFields, setup, setupFields } from "./setup.js";
import { playerName, terms } from "./words.js";

/** @import { Child } from "../lib/dom.js" */

const REFRESH_MS = 3000;
const PUBLIC_PAGE = 50;
const FINISHED_KEPT = 20;

/** @param {GameSummary} game */
function standing({ status, you, turn, winner }) {
  if (status === "waiting") return you ? "Waiting" : "Join";
  if (status === "playing") return !you ? "Watch" : turn === you ? "Your turn" : "Their turn";
  return !winner ? "Drawn" : winner === you ? "Won" : "Lost";
}

/** @type {(game: GameSummary, extra?: Child) => Child} */
function entry(game, extra) {
  const shown = game.you ? [other(game.you)] : COLORS.filter((color) => game.players[color]);
  const names = shown.map((color) => h("bdi", {}, playerName(game, color)));
  const calling = /Join|Your/.test(standing(game));
  return h(
    "li",
    { key: game.game },
    h(
      "a",
      { href: `#/game/${game.game}` },
      h("span", {}, h("b", {}, names[0], names[1] && " – ", names[1]), h("small", {}, terms(game))),
      h("em", { class: calling && "calling" }, standing(game)),
    ),
    extra,
  );
}

/** @param {string} game */
async function readOwn(game) {
  try {
    return [await readOwnGame(game)];
  } catch (error) {
    if (isRefusal(error, "not_found", "not_allowed")) keepSeat(game, undefined);
    else complain(error);
    return [];
  }
}

export class Lobby {
  #board = new Board();
  /** @type {Game[]} */
  #own = [];
  /** @type {GameSummary[]} */
  #public = [];
  #limit = PUBLIC_PAGE;
  #more = false;
  #timer = 0;
  /**
   * While a game is being started, the stones that it was started with.
   * @type {Point[] | null}
   */
  #starting = null;

  title = () => "Gomoku";

  enter() {
    this.#starting = null;
    this.#refresh(Object.keys(allSeats()));
    this.#timer = setInterval(() => {
      const shared = this.#own.filter(
        (game) => game.opponent === "human" && game.status !== "over",
      );
      if (!document.hidden && link.status === "online")
        this.#refresh(shared.map(({ game }) => game));
    }, REFRESH_MS);
  }

  leave() {
    clearInterval(this.#timer);
  }

  /** @param {string[]} names the own games that may have changed */
  async #refresh(names) {
    const listing = link.request("game.list", { limit: this.#limit }).catch(complain);
    const fresh = (await Promise.all(names.map(readOwn))).flat();
    const known = new Map([...this.#own, ...fresh].map((game) => [game.game, game]));
    const own = Object.keys(allSeats())
      .reverse()
      .flatMap((name) => known.get(name) ?? []);
    const finished = own.filter((game) => game.status === "over");
    for (const { game } of finished.splice(FINISHED_KEPT)) keepSeat(game, undefined);
    this.#own = [...own.filter((game) => game.status !== "over"), ...finished];

    const { games = [], more = false } = (await listing) ?? {};
    this.#public = games
      .filter((game) => game.public && game.status !== "over" && !seatAt(game.game))
      .sort((a, b) => Number(b.status === "waiting") - Number(a.status === "waiting"));
    this.#more = more && this.#limit < 1000;
    redraw();
  }

  /** @param {Point} [move] */
  async #start(move) {
    if (this.#starting) return;
    this.#starting = move ? [move] : [];
    await startGame(newGameFields(), move).catch((error) => {
      this.#starting = null;
      complain(error);
    });
    redraw();
  }

  /** @param {Game} game */
  async #remove({ game, status }) {
    const answers = { yes: "Resign and remove", no: "Keep it" };
    if (status === "playing" && !(await ask("This game is not over", [], answers))) return;
    try {
      await link.request("game.close", { game, token: seatAt(game)?.token });
      keepSeat(game, undefined);
    } catch (error) {
      complain(error);
    }
    await this.#refresh([]);
  }

  render() {
    const { width, height, opponent, color, swap2 } = setup();
    const opens = opponent !== "human" && color === "black";
    const board = this.#board.render({
      position: { ...EMPTY, width, height, moves: this.#starting ?? [] },
      placing: opens && !this.#starting ? "black" : null,
      pick: (point) => this.#start(opens ? point : undefined),
    });
    const label = opponent === "human" ? "Invite a friend" : "Play";
    const showMore = () => {
      this.#limit += PUBLIC_PAGE;
      this.#refresh([]);
    };
    const own = this.#own.map((game) =>
      entry(
        game,
        iconButton("close", "Remove this game", () => this.#remove(game)),
      ),
    );
    return [
      h("div.stage.lobby", {}, board),
      h(
        "div.panel",
        {},
        card(
          h("h1", {}, "New game"),
          setupFields(),
          button(label, !this.#starting && (() => this.#start()), { class: "primary large" }),
          opens &&
            !swap2 &&
            h("p.note.beside-board", {}, "Or just place your first stone on the board."),
        ),
        own.length > 0 && card(h("h2", {}, "Your games"), h("ul.games", {}, own)),
        card(
          h("h2", {}, "Public games"),
          this.#public.length > 0
            ? h(
                "ul.games",
                {},
                this.#public.map((game) => entry(game)),
              )
            : note("Nobody has a public game just now."),
          this.#more && button("Show more", showMore),
        ),
      ),
    ];
  }
}
