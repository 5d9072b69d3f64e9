// Follows all of this browser's games, whichever screen is open, and calls the player to any that
// needs them.

import { other } from "../gomoku/position.js";
import { redraw } from "../lib/dom.js";
import { complain, isRefusal, link } from "../lib/link.js";
import { addCaller } from "../lib/notices.js";
import { allSeats, forgetSeat, keepSeat, lastSeen, newToken, ownName, seatAt } from "./seats.js";
import { Session } from "./session.js";
import { OFFERS, playerName, standing } from "./words.js";

/** How many finished games are followed, in case of a rematch. */
const FINISHED_FOLLOWED = 20;
const CLOCK_CHECK_MS = 10000;

/** @type {Map<string, Session>} */
const sessions = new Map();

/** @param {string} game */
export function sessionOf(game) {
  const session = sessions.get(game) ?? new Session(game);
  sessions.set(game, session);
  return session;
}

/** @type {(session: Session) => boolean} */
const isOver = ({ seen }) => seen.state?.status === "over";

/** The unfinished ones first, and then the latest. */
export const ownGames = () =>
  Object.keys(allSeats())
    .reverse()
    .map(sessionOf)
    .sort(
      (a, b) =>
        Number(isOver(a)) - Number(isOver(b)) ||
        (isOver(a) ? (b.seen.changedAt ?? 0) - (a.seen.changedAt ?? 0) : 0),
    );

/**
 * Makes a seat that the server has given us one of this browser's games.
 * @type {(state: Game, token: string) => Session}
 */
export function adopt(state, token) {
  keepSeat(state.game, { token, invite: state.invite });
  const session = sessionOf(state.game);
  session.accept(state);
  return session;
}

let starting = false;

/**
 * Starts a game and goes to it, unless one is being started already.
 * @param {NewGame} fields
 * @param {Point} [move] to be played at once
 */
export async function startGame(fields, move) {
  if (starting) return;
  starting = true;
  try {
    const token = newToken();
    const request = { ...fields, token, name: ownName() };
    const state = await link.request("game.new", request, { onReceived() {} });
    const session = adopt(state, token);
    if (move) session.place(move);
    location.hash = `#/game/${state.game}`;
  } catch (error) {
    complain(error);
  }
  // Until the game's screen has taken the place of the button that was pressed.
  setTimeout(() => {
    starting = false;
    redraw();
  });
}

export const isStarting = () => starting;

/** Forgets the games that were this browser's only as a player's. The server still has them. */
export function dropPlayersGames() {
  for (const [game, seat] of Object.entries(allSeats())) {
    if (seat?.token) continue;
    forgetSeat(game);
    if (!sessions.get(game)?.shown) sessions.delete(game);
  }
}

/** Gives up for good the seats that the player has removed. */
export function closeRemoved() {
  // A request that waited for the network could overtake an undo.
  if (link.status !== "online" || link.stalled) return;
  for (const [game, seat] of Object.entries(allSeats())) {
    if (!seat?.removed) continue;
    const forget = () => {
      forgetSeat(game);
      sessions.delete(game);
    };
    link.request("game.close", { game, token: seat.token }).then(forget, (error) => {
      if (isRefusal(error, "not_found", "not_allowed")) forget();
      else complain(error);
    });
  }
}

/** @type {(session: Session) => {title: string, text: string} | false} */
function needOf({ state, isOurTurn, endedUnseen }) {
  if (!state?.you || (state.opponent !== "human" && !state.clock && !state.grace_ms)) return false;
  const name = playerName(state, other(state.you));
  if (state.offer && state.offer.by !== state.you)
    return { title: "An offer", text: `${name} proposes ${OFFERS[state.offer.kind]}.` };
  if (endedUnseen) return { title: "Game over", text: `${standing(state)} against ${name}.` };
  const joined =
    state.moves.length === 0 && state.opponent === "human" ? `${name} has joined. ` : "";
  if (!isOurTurn)
    return !!joined && state.status === "playing" && { title: "Joined", text: joined };
  return {
    title: "Your turn",
    text: joined ? `${joined}Your turn.` : `Your turn against ${name}.`,
  };
}

/** @returns {import("../lib/notices.js").Call[]} */
function gameCalls() {
  /** @param {Session} session */
  const timeLeft = (session) =>
    session.state?.you && session.state.clock?.running === session.state.you
      ? session.timeLeft(session.state.you)
      : Number.MAX_VALUE;
  return [...sessions.values()]
    .filter((session) => !session.shown && !session.missing)
    .sort((a, b) => timeLeft(a) - timeLeft(b))
    .flatMap((session) => {
      const need = needOf(session);
      if (!need || seatAt(session.game)?.removed) return [];
      const text =
        need.text + (timeLeft(session) < Number.MAX_VALUE ? " Your clock is running." : "");
      const key = `${session.game} ${session.state?.rev}`;
      return { ...need, text, key, href: `#/game/${session.game}` };
    });
}

function catchUpAll() {
  const own = ownGames();
  const followed = new Set([
    ...own.filter((session) => !isOver(session)),
    ...own.filter(isOver).slice(0, FINISHED_FOLLOWED),
    ...[...sessions.values()].filter((session) => session.shown),
  ]);
  for (const session of followed) session.catchUp();
}

/** Those whose clocks are running, here or on the screen. */
const timed = () =>
  [...sessions.values()].filter(
    ({ state, shown, missing }) => state?.clock?.running && (shown || state.you) && !missing,
  );

/** A state that was held up, as when the machine slept, leaves the clock wrong until the next. */
function checkClocks() {
  if (link.status !== "online" || link.stalled) return;
  // A request would only wait for the computer's move, which brings a state.
  for (const session of timed())
    if (!session.turn || !session.state?.players[session.turn]?.ai) session.catchUp();
}

/** @param {StorageEvent} event */
function onOtherTab({ key }) {
  const game = key?.match(/^game (.*)/)?.[1];
  if (!game || !seatAt(game)) return redraw();
  const session = sessionOf(game);
  session.seen = lastSeen(game);
  if (!session.state?.you && link.status === "online") session.catchUp();
  return redraw();
}

export function followOwnGames() {
  link.isUrgent = () => timed().length > 0;
  link.on("connected", catchUpAll);
  link.on("recovered", () => timed().forEach((session) => session.catchUp()));
  link.on("state", (state) => sessions.get(state.game)?.accept(state));
  link.on("thinking", (thinking) => sessionOf(thinking.game).hear(thinking));
  link.on("presence", ({ game, color, connected }) => {
    const player = sessions.get(game)?.state?.players[color];
    if (player) player.connected = connected;
  });
  setInterval(checkClocks, CLOCK_CHECK_MS);
  addCaller(gameCalls);
  addEventListener("storage", onOtherTab);
  addEventListener("beforeunload", (event) => {
    if ([...sessions.values()].some(({ outbox }) => outbox.overdue.length > 0))
      event.preventDefault();
  });
}
