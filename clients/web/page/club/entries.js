// Finished games: a list of them, and the address that opens one in Study.

import { COLORS, other } from "../gomoku/position.js";
import { h } from "../lib/dom.js";
import { capital, counted, grouped } from "../lib/format.js";
import { link } from "../lib/link.js";
import { terms } from "../play/words.js";
import { statedResult, studyAddress } from "../study/address.js";
import { ClubScreen, scoreText } from "./screen.js";

/** @import { Child } from "../lib/dom.js" */

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {EntrySummary["players"][Color]} side */
const nameOf = ({ name, ai }) => name ?? (ai ? "Computer" : "Anonymous");

/** @type {(entry: EntrySummary, color: Color) => Child} */
function sideName({ players, imported }, color) {
  const { player, name, ai } = players[color];
  const mark = name && !player && !ai && (imported ? "imported" : "guest");
  return h("bdi", { class: mark }, nameOf(players[color]));
}

/** @type {(entry: EntrySummary, color: Color) => Child} */
function verdict({ result, players }, color) {
  const change = players[color].rating_change;
  const word = !result
    ? "No result"
    : result === "draw"
      ? "Drawn"
      : result === color
        ? "Won"
        : "Lost";
  const shift = change !== undefined && ` ${change >= 0 ? "+" : ""}${grouped(change)}`;
  return h("em", { class: result === color && "calling" }, word, shift);
}

/**
 * From one player's side, if one is named.
 * @type {(entries: EntrySummary[], player?: string) => Child}
 */
export function entryList(entries, player) {
  const rows = entries.map((entry) => {
    const color = COLORS.find((each) => entry.players[each].player === player);
    const names = color
      ? [sideName(entry, other(color))]
      : [sideName(entry, "black"), " – ", sideName(entry, "white")];
    const facts = [
      color && capital(color),
      counted(entry.move_count, "move"),
      DATE.format(entry.ended_at),
    ];
    return h(
      "li",
      { key: entry.entry },
      h(
        "a",
        { href: `#/entry/${entry.entry}` },
        h(
          "span",
          {},
          h("b", {}, names),
          color && h("small", {}, terms(entry)),
          h("small", {}, facts.filter(Boolean).join(" · ")),
        ),
        color ? verdict(entry, color) : h("em", {}, scoreText(entry.result)),
      ),
    );
  });
  return h("ul.games.entries", {}, rows);
}

/** Gives way to Study, once it has the game. */
export class EntryOpener extends ClubScreen {
  /** @param {string} entry */
  constructor(entry) {
    super();
    this.entry = entry;
  }

  title = () => "Game";

  async fetch() {
    const game = await link.request("archive.get", { entry: this.entry });
    const names = { black: nameOf(game.players.black), white: nameOf(game.players.white) };
    const result = game.result ? statedResult(game) : undefined;
    return () => location.replace(studyAddress(game, names, result));
  }

  render() {
    return this.renderAbsence();
  }
}
