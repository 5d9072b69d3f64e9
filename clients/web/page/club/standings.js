// A tournament's tables, for its screen and for the projector.

import { h } from "../lib/dom.js";
import { capital, range } from "../lib/format.js";
import { terms } from "../play/words.js";
import { me } from "./account.js";
import { cell, numberCell, playerLink, pointsText, scoreText, table } from "./screen.js";

/** @import { Child } from "../lib/dom.js" */

/** @param {string} tournament */
export const tournamentAddress = (tournament) => `#/tournament/${tournament}`;

/** @param {TournamentSummary} summary */
export const stage = ({ status, round, rounds }) =>
  status === "playing" ? `Round ${round} of ${rounds}` : capital(status);

/** @param {TournamentSummary} summary */
export const description = (summary) =>
  `${summary.format === "swiss" ? "Swiss" : "Round robin"} · ${terms(summary)}`;

/** @param {Pairing} pairing */
export const isInPlay = ({ started, reason }) => started && !reason;

/** @param {Pairing} pairing */
const gameAddress = ({ entry, game }) => (entry ? `#/entry/${entry}` : game && `#/game/${game}`);

/**
 * For each round and line, what its player scored and their opponent's line, as in "1 b4".
 * @param {Tournament} tournament
 */
function crossTable({ pairings }) {
  /** @type {Map<string, Child[]>} */
  const cells = new Map();
  for (const { round, black_row: black, white_row: white, result, reason } of pairings)
    for (const [color, line, rival] of /** @type {const} */ ([
      ["black", black, white],
      ["white", white, black],
    ])) {
      const score = !result ? "·" : result === "draw" ? "½" : result === color ? "1" : "0";
      const against = reason === "bye" ? "bye" : `${color[0]}${rival}`;
      const key = `${round} ${line}`;
      cells.set(key, [...(cells.get(key) ?? []), h("span", {}, score, h("small", {}, against))]);
    }
  return cells;
}

/**
 * @param {Tournament} tournament
 * @param {{from: number, count: number}} shown
 * @param {boolean} crossed with a column for each round
 */
export function standingsTable(tournament, { from, count }, crossed) {
  const rounds = crossed ? range(1, tournament.round) : [];
  const cells = crossed ? crossTable(tournament) : new Map();
  const begun = tournament.round > 0;
  const rows = tournament.standings.slice(from, from + count).map((each, index) =>
    h(
      "tr",
      {
        key: each.player ?? index,
        class: each.withdrawn ? "withdrawn" : each.player === me() && "own",
      },
      numberCell(begun ? each.rank : from + index + 1),
      cell(playerLink(each.player), each.withdrawn && h("small", {}, " withdrawn")),
      begun
        ? [
            h("td.number", {}, h("b", {}, pointsText(each.points))),
            numberCell(each.buchholz),
            numberCell(each.sonneborn_berger),
          ]
        : numberCell(each.rating),
      rounds.length > 0 && numberCell(from + index + 1),
      rounds.map((round) =>
        h("td.number.round", {}, cells.get(`${round} ${from + index + 1}`) ?? []),
      ),
    ),
  );
  const figures = begun ? ["#Points", "#Buch.", "#S-B"] : ["#Rating"];
  const crossing = rounds.length > 0 ? ["#Line", ...rounds.map((round) => `#R${round}`)] : [];
  return table("Standings", ["#", "Player", ...figures, ...crossing], rows);
}

/** @type {(pairings: Pairing[], action?: (pairing: Pairing) => Child) => Child} */
export function pairingsTable(pairings, action) {
  const rows = pairings.map((pairing) => {
    const { round, board, black, white, result, reason } = pairing;
    const href = gameAddress(pairing);
    const text = reason === "bye" ? "Bye" : isInPlay(pairing) ? "Live" : scoreText(result);
    return h(
      "tr",
      { key: pairing.game ?? `${round} ${board} ${black}` },
      numberCell(board),
      cell(playerLink(black)),
      h(
        "td.score",
        {},
        href ? h("a", { href, class: isInPlay(pairing) && "live" }, text) : text,
        (reason === "forfeit" || reason === "adjudicated") && h("small", {}, reason),
      ),
      cell(reason !== "bye" && playerLink(white)),
      action && cell(action(pairing)),
    );
  });
  return table("Pairings", ["#", "Black", "Result", "White", ...(action ? ["Decide"] : [])], rows);
}
