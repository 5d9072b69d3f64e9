// What the club adds to the screen of a game.

import { h, redraw } from "../lib/dom.js";
import { grouped } from "../lib/format.js";
import { link } from "../lib/link.js";
import { playerAddress } from "./account.js";

/** @import { Child } from "../lib/dom.js" */

/** @type {Map<string, EntrySummary["players"] | null>} */
const sidesByEntry = new Map();

/** @param {string} entry */
function sidesOf(entry) {
  if (!sidesByEntry.has(entry)) {
    sidesByEntry.set(entry, null);
    link.request("archive.get", { entry }).then(
      ({ players }) => (sidesByEntry.set(entry, players), redraw()),
      () => {},
    );
  }
  return sidesByEntry.get(entry);
}

/**
 * Once a rated game is over, such as "1662 (+162)".
 * @type {(state: Game, color: Color) => string}
 */
export function newRating({ rated, entry, status }, color) {
  const side = rated && entry && status === "over" ? sidesOf(entry)?.[color] : undefined;
  const { rating, rating_change: change } = side ?? {};
  if (rating === undefined || !change) return "";
  return `${rating + change} (${change > 0 ? "+" : ""}${grouped(change)})`;
}

/**
 * Only a player's name is a link, so a guest's cannot be taken for one.
 * @type {(seat: Player | null, name: Child) => Child}
 */
export const vouched = (seat, name) =>
  seat?.player && !seat.ai ? h("a.member", { href: playerAddress(seat.player) }, name) : name;
