// The seats that this browser holds, kept so that a reload returns to the game.

import { link } from "../lib/link.js";
import { recall, remember } from "../lib/storage.js";

/**
 * @typedef {object} Seat
 * @property {string} token
 * @property {string} [invite]
 * @property {Record<number, [Point, number]>} [scores] against the classic opponent, by move
 */

/**
 * Oldest first. Read afresh each time, since other tabs write it too.
 * @returns {Record<string, Seat | undefined>}
 */
export const allSeats = () => recall("seats", {});

/** @type {(game: string) => Seat | undefined} */
export const seatAt = (game) => (Object.hasOwn(allSeats(), game) ? allSeats()[game] : undefined);

/** @type {(game: string, seat: Seat | undefined) => void} */
export const keepSeat = (game, seat) => remember("seats", { ...allSeats(), [game]: seat });

/**
 * The state of one of our games. Asking with the token would wait for a move that the computer owes.
 * @type {(game: string) => Promise<Game>}
 */
export async function readOwnGame(game) {
  const state = await link.request("game.get", { game });
  if (state.you) return state;
  if (state.opponent === "ai")
    return { ...state, you: state.players.black?.ai ? "white" : "black" };
  return link.request("game.get", { game, token: seatAt(game)?.token });
}

export function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const ownName = () => recall("name", "").trim() || undefined;

/**
 * The game just started, so that its screen need not wait for the server.
 * @type {{state?: Game, move?: Point}}
 */
let started = {};

/** @param {string} game */
export function takeStarted(game) {
  const taken = started;
  started = {};
  return taken.state?.game === game ? taken : {};
}

/**
 * Starts a game and goes to it.
 * @param {NewGame} fields
 * @param {Point} [move] to be played at once
 */
export async function startGame(fields, move) {
  const token = newToken();
  const state = await link.request("game.new", { ...fields, token, name: ownName() });
  keepSeat(state.game, { token, invite: state.invite });
  started = { state, move };
  location.hash = `#/game/${state.game}`;
}
