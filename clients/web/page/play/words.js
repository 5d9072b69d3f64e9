// How games and players are described.

import { capital } from "../lib/format.js";

/** @type {Record<Opening, [name: string, about: string, rule?: Rule]>} */
export const OPENINGS = {
  balanced: ["Balanced", "The game starts from a few stones that favour neither side."],
  swap2: [
    "Swap2",
    "One places three stones. The other picks a colour, or adds two and lets the first pick.",
  ],
  swap: ["Swap", "One places three stones, and the other picks a colour."],
  swap1: ["Swap1", "One places a stone, and the other picks a colour."],
  pro: ["Pro", "Black starts on the centre, and then must leave the central 5×5."],
  "long-pro": ["Long pro", "Black starts on the centre, and then must leave the central 7×7."],
  soosyrv8: [
    "Soosyrv-8",
    "A swap after stones 3 and 4, then up to eight fifth moves to pick from.",
    "renju",
  ],
  taraguchi10: [
    "Taraguchi-10",
    "A swap after each of five stones, or ten fifth moves to pick from.",
    "renju",
  ],
  yamaguchi: [
    "Yamaguchi",
    "Three stones and a number of fifth moves to pick from, then a swap.",
    "renju",
  ],
  rif: ["RIF", "Three stones and a swap, then two fifth moves to pick from.", "renju"],
  tarannikov: ["Tarannikov", "A swap after each of the first five stones.", "renju"],
};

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
  if (reason === "aborted") return "Aborted";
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

/**
 * Someone under a name that they typed, which may be a player's too.
 * @param {Player | null} seat
 */
export const isGuest = (seat) => !!seat?.name && !seat.player && !seat.ai;

/** @type {(clock: TimeControl) => string} */
export const timeControl = (clock) =>
  `${+(clock.initial_ms / 60000).toFixed(2)} min + ${clock.increment_ms / 1000} s`;

/** @type {(game: Terms) => string} */
export const terms = ({ rule, width, height, clock, opening, rated }) =>
  [
    capital(rule),
    `${width}×${height}`,
    clock && timeControl(clock),
    opening && OPENINGS[opening][0],
    rated && "Rated",
  ]
    .filter(Boolean)
    .join(" · ");
