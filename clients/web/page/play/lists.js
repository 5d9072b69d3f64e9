// The first screen's lists of games.

import { COLORS, other } from "../gomoku/position.js";
import { button, card, iconButton } from "../lib/controls.js";
import { h, redraw } from "../lib/dom.js";
import { capital, counted } from "../lib/format.js";
import { ask } from "../lib/notices.js";
import { ownGames } from "./games.js";
import { callOff, resign } from "./intents.js";
import { allSeats, keepSeat } from "./seats.js";
import { isGuest, playerName, standing, terms } from "./words.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Session } from "./session.js" */

const PAGE = 20;
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @type {(game: GameSummary, ...more: Child[]) => Child[]} */
function summary(game, ...more) {
  const shown = game.you ? [other(game.you)] : COLORS.filter((color) => game.players[color]);
  const names = shown.map((color) =>
    h("bdi", { class: isGuest(game.players[color]) && "guest" }, playerName(game, color)),
  );
  return [h("b", {}, names[0], names[1] && " – ", names[1]), h("small", {}, terms(game)), ...more];
}

/** @type {(game: string, text: Child[], state: string) => Child} */
const gameLink = (game, text, state) =>
  h(
    "a",
    { href: `#/game/${game}` },
    h("span", {}, text),
    h("em", { class: /Join|Your/.test(state) && "calling" }, state),
  );

/** @type {(game: GameSummary) => Child} */
export const publicEntry = (game) =>
  h("li", { key: game.game }, gameLink(game.game, summary(game), standing(game)));

/** @type {(session: Session) => Child[]} */
function ownSummary({ game, seen: { state, changedAt } }) {
  if (!state) return [h("b", {}, "A game of yours"), h("small", {}, game)];
  const facts = [
    state.you && !state.step && !state.phase && capital(state.you),
    counted(state.moves.length, "move"),
    changedAt && DATE.format(changedAt),
  ];
  return summary(state, h("small", {}, facts.filter(Boolean).join(" · ")));
}

/** @param {Session} session */
async function remove({ game, state, missing, outbox }) {
  if (state && !missing && state.status !== "over") {
    const [title, yes, intent] =
      state.status === "waiting"
        ? ["This invitation is still open", "Call it off and remove", callOff()]
        : ["This game is not over", "Resign and remove", resign()];
    if (!(await ask(title, [], { yes, no: "Keep it" })) || !(await outbox.send(intent))) return;
  }
  keepSeat(game, { removed: true });
  redraw();
}

/**
 * A removed game keeps its row, and can be brought back, until the screen is left.
 * @type {(session: Session, removed?: boolean) => Child}
 */
function ownEntry(session, removed) {
  const { game, missing, seen } = session;
  const state = missing || !seen.state ? "Not on this server" : standing(seen.state);
  // One key for both buttons, so that the focus stays.
  const key = "remove";
  const known = missing || !!session.state || seen.state?.status === "over";
  return h(
    "li",
    { key: game },
    removed
      ? h("span.removed", {}, ownSummary(session))
      : gameLink(game, ownSummary(session), state),
    removed
      ? button("Undo", () => keepSeat(game, { removed: undefined }), { key })
      : iconButton("close", "Remove this game", known && (() => remove(session)), { key }),
  );
}

export class OwnList {
  #finishedShown = PAGE;

  render() {
    const seats = allSeats();
    const games = ownGames().filter(({ seen, missing }) => seen.state || missing);
    const unfinished = games.filter(({ seen }) => seen.state?.status !== "over").length;
    const shown = games.slice(0, unfinished + this.#finishedShown);
    const entries = shown.map((session) => ownEntry(session, seats[session.game]?.removed));
    return (
      games.length > 0 &&
      card(
        h("h2", {}, "Your games"),
        h("ul.games", {}, entries),
        shown.length < games.length && button("Show older", () => (this.#finishedShown += PAGE)),
      )
    );
  }
}
