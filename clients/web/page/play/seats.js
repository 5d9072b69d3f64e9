// The seats that this browser holds, and each game as it was last seen. Only the user removes one:
// a server that does not know a game may know it again tomorrow.

import { forget, recall, remember } from "../lib/storage.js";

/**
 * @typedef {object} Seat
 * @property {string} [token] none where being signed in holds the seat
 * @property {string} [invite]
 * @property {Record<number, [Point, number]>} [scores] against the classic opponent, by move
 * @property {boolean} [removed] from the list, which can still be undone
 *
 * @typedef {object} Sighting
 * @property {Game} state
 * @property {number} [changedAt] when it was last seen to change, as Date.now() gives it
 */

/**
 * Oldest first. Read afresh each time, since other tabs write it too.
 * @returns {Record<string, Seat | undefined>}
 */
export const allSeats = () => recall("seats", {});

/** @type {(game: string) => Seat | undefined} */
export function seatAt(game) {
  const seats = allSeats();
  return Object.hasOwn(seats, game) ? seats[game] : undefined;
}

/** @type {(game: string, changes: Partial<Seat>) => void} */
export const keepSeat = (game, changes) =>
  remember("seats", { ...allSeats(), [game]: { ...seatAt(game), ...changes } });

/** @param {string} game */
export function forgetSeat(game) {
  remember("seats", { ...allSeats(), [game]: undefined });
  forget(`game ${game}`);
}

/** @type {(game: string) => Partial<Sighting>} */
export const lastSeen = (game) => recall(`game ${game}`, {});

/** @type {(sighting: Sighting) => void} */
export const keepSighting = (sighting) => remember(`game ${sighting.state.game}`, sighting);

export function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const ownName = () => recall("name", "").trim() || undefined;
