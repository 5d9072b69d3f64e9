// How games and players are described.

import { capital } from "../lib/format.js";

export const OFFERS = { draw: "a draw", undo: "a takeback", rematch: "a rematch" };

/** @type {(game: GameSummary) => boolean} */
export const wasCalledOff = ({ status, players }) =>
  status === "over" && !(players.black && players.white);

/** @param {GameSummary & Partial<Game>} game */
export function standing(game) {
  const { status, you, turn, winner, reason, offer } = game;
  if (status === "waiting") return you ? "Waiting" : "Join";
  if (you && offer && offer.by !== you) return "Your answer";
  if (status === "playing") return !you ? "Watch" : turn === you ? "Your turn" : "Their turn";
  if (!winner) return wasCalledOff(game) ? "Called off" : "Drawn";
  return `${winner === you ? "Won" : "Lost"}${reason === "time" ? " on time" : ""}`;
}

/** @type {(game: GameSummary, color: Color) => string} */
export function playerName({ players, settings, you }, color) {
  const player = players[color];
  if (!player) return "Empty seat";
  if (!player.ai) return player.name ?? (color === you ? "You" : "Anonymous");
  if (settings.engine === "classic") return `Classic, depth ${settings.depth ?? 2}`;
  return settings.level ? `Computer, level ${settings.level}` : "Computer";
}

/** @type {(clock: TimeControl) => string} */
export const timeControl = (clock) =>
  `${+(clock.initial_ms / 60000).toFixed(2)} min + ${clock.increment_ms / 1000} s`;

/** @type {(game: GameSummary) => string} */
export const terms = ({ rule, width, height, clock, opening }) =>
  [capital(rule), `${width}×${height}`, clock && timeControl(clock), opening]
    .filter(Boolean)
    .join(" · ");
