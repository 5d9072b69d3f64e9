// Everyone, best first, under one rule.

import { RULE_CHOICES } from "../gomoku/position.js";
import { card, checkbox, choice, note, row } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { link } from "../lib/link.js";
import { setup } from "../play/setup.js";
import { me } from "./account.js";
import {
  actionButton,
  cell,
  ClubScreen,
  numberCell,
  page,
  playerLink,
  ratingText,
  table,
} from "./screen.js";

const PAGE = 50;

/** @type {["all" | "people" | "bots", string][]} */
const KINDS = [
  ["all", "Everyone"],
  ["people", "People"],
  ["bots", "Bots"],
];

export class Leaderboard extends ClubScreen {
  #filter = { rule: setup().rule, kind: KINDS[0][0], settled: false };
  /** @type {RatedPlayer[] | null} */
  #players = null;
  #more = false;

  title = () => "Leaderboard";

  /** @param {string} [after] */
  #ask(after) {
    const { rule, kind, settled } = this.#filter;
    const bot = kind === "all" ? undefined : kind === "bots";
    const provisional = settled ? false : undefined;
    return link.request("player.list", { rule, bot, provisional, after, limit: PAGE });
  }

  async fetch() {
    const { players, more } = await this.#ask();
    return () => void ([this.#players, this.#more] = [players, more]);
  }

  /** @param {RatedPlayer[]} shown */
  async #showMore(shown) {
    const filter = this.#filter;
    const { players, more } = await this.#ask(shown.at(-1)?.player);
    if (filter === this.#filter) [this.#players, this.#more] = [[...shown, ...players], more];
  }

  /** @param {{rule?: Rule, kind?: (typeof KINDS)[number][0], settled?: boolean}} changes */
  #change(changes) {
    this.#filter = { ...this.#filter, ...changes };
    this.load();
  }

  render() {
    const players = this.#players;
    if (!players || this.failure) return this.renderAbsence();
    const { rule, kind, settled } = this.#filter;
    const rows = players.map((each, index) =>
      h(
        "tr",
        { key: each.player, class: each.player === me() && "own" },
        numberCell(index + 1),
        cell(playerLink(each.player, each.bot && !each.level)),
        numberCell(ratingText(each)),
        numberCell(each.level ? "" : each.games),
      ),
    );
    const list = card(
      h("h1", {}, "Leaderboard"),
      choice("Rule", RULE_CHOICES, rule, (to) => this.#change({ rule: to })),
      choice("Who", KINDS, kind, (to) => this.#change({ kind: to })),
      checkbox("Hide provisional ratings (?)", settled, (on) => this.#change({ settled: on })),
      rows.length > 0
        ? table("Players", ["#", "Player", "#Rating", "#Games"], rows)
        : note("Nobody."),
      this.#more && row(actionButton("Show more", () => this.#showMore(players))),
    );
    return page(h("div.panel.narrow", {}, list));
  }
}
