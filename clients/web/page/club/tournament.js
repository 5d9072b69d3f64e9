// One tournament as it stands, for its entrants, its organiser and anyone who looks on.

import { card, linkButton, note, row, select } from "../lib/controls.js";
import { h, redraw } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { counted, range } from "../lib/format.js";
import { link } from "../lib/link.js";
import { ask } from "../lib/notices.js";
import { me } from "./account.js";
import { adminButton, isAdmin } from "./admin.js";
import { Projector } from "./projector.js";
import { actionButton, ClubScreen, page } from "./screen.js";
import {
  description,
  isInPlay,
  pairingsTable,
  stage,
  standingsTable,
  tournamentAddress,
} from "./standings.js";

/** @import { Child } from "../lib/dom.js" */

const PAGE = 100;

/** @param {Tournament} tournament */
const mayRun = ({ organiser }) => isAdmin() || organiser === me();

/** @param {Pairing} pairing */
async function askForResult({ black, white }) {
  const options = [
    ["black", `${black} wins`],
    ["draw", "A draw"],
    ["white", `${white} wins`],
  ].map(([value, text]) =>
    h(
      "label.check",
      {},
      h("input", { type: "radio", name: "result", required: true, value }),
      text,
    ),
  );
  const text = note("A game in play ends. For one that is over, only the points change.");
  const form = await ask("Decide this game", [...options, text], { yes: "Decide", no: "Cancel" });
  return form && String(form.get("result"));
}

export class TournamentScreen extends ClubScreen {
  /** @type {Tournament | null} */
  #now = null;
  /** An earlier round that is being looked at. */
  #round = 0;
  #shown = PAGE;
  /** @type {Projector | null} */
  #projector = null;

  /** @param {string} tournament */
  constructor(tournament) {
    super();
    this.tournament = tournament.toLowerCase();
  }

  title = () => this.#now?.name ?? "Tournament";

  enter(query = new URLSearchParams()) {
    super.enter();
    if (query.has("projector")) this.#projector = new Projector();
    this.on("tournament", (now) => now.tournament === this.tournament && this.#take(now));
  }

  leave() {
    super.leave();
    this.#projector?.stop();
    link.request("tournament.unwatch", { tournament: this.tournament }).catch(() => {});
  }

  async fetch() {
    const now = await link.request("tournament.watch", { tournament: this.tournament });
    return () => this.#take(now);
  }

  /** @param {Tournament} now */
  #take(now) {
    this.#now = now;
    this.#projector?.follow(now);
    redraw();
  }

  /** @type {(label: string, request: () => Promise<unknown>, look?: string) => Child} */
  #action(label, request, look) {
    return actionButton(label, () => request().then(() => this.load()), { class: look });
  }

  /** @param {Tournament} now */
  #entrantsActions({ tournament, status, format, round, rounds, standings, pairings }) {
    if (status === "over") return [];
    const own = standings.find(({ player }) => player === me());
    const mayJoin = status === "open" || own || (format === "swiss" && round * 2 <= (rounds ?? 0));
    if (!me()) return [mayJoin && linkButton("Sign up to play", "#/club")];
    const game = pairings.find(
      (each) => isInPlay(each) && [each.black, each.white].includes(me() ?? ""),
    );
    return [
      game && linkButton("Your game", `#/game/${game.game}`, { class: "primary" }),
      own && !own.withdrawn
        ? this.#action("Withdraw", () => link.request("tournament.leave", { tournament }))
        : mayJoin &&
          this.#action("Join", () => link.request("tournament.join", { tournament }), "primary"),
    ];
  }

  /** @param {Tournament} now */
  #organisersActions({ tournament, status, manual, round, pairings }) {
    const isDue = status === "open" || (manual && pairings.every(({ reason }) => reason));
    const start = () => link.request("tournament.start", { tournament, round: round + 1 });
    const cancel = async () => {
      const text = note("No more games are started. Those in play go on.");
      if (await ask("Call the tournament off?", [text], { yes: "Call it off", no: "Go on" }))
        await link.request("tournament.cancel", { tournament });
    };
    if (status === "over") return [];
    return [
      isDue && this.#action(`Start round ${round + 1}`, start, "primary"),
      this.#action("Call off", cancel),
    ];
  }

  /** @type {(pairing: Pairing) => Child} */
  #decideButton = (pairing) => {
    const { game, board } = pairing;
    if (!game) return false;
    const decide = async () => {
      const result = await askForResult(pairing);
      if (result)
        this.#take(
          await link.request("tournament.adjudicate", {
            tournament: this.tournament,
            game,
            result,
          }),
        );
    };
    return actionButton("Decide", decide, {
      key: game,
      class: "plain",
      "aria-label": `Decide board ${board}`,
    });
  };

  /** @type {(now: Tournament, label: string, format: string, table?: string) => Child} */
  #exportButton({ tournament, name }, label, format, table) {
    const save = async () => {
      const { text } = await link.request("tournament.export", { tournament, format, table });
      download(`${name}${table ? ` ${table}` : ""}.${format}`, text);
    };
    return actionButton(label, save, { class: "plain" });
  }

  /** @param {Tournament} now */
  #renderRound(now) {
    const round = this.#round || now.round;
    /** @type {[number, string][]} */
    const rounds = range(1, now.round).map((each) => [each, `Round ${each}`]);
    const pairings = now.pairings.filter((each) => each.round === round);
    return card(
      row(select("Round", rounds, round, (to) => (this.#round = to === now.round ? 0 : to))),
      pairingsTable(pairings, mayRun(now) ? this.#decideButton : undefined),
    );
  }

  /** @param {Tournament} now */
  #renderStandings(now) {
    const { standings, round } = now;
    const table = standingsTable(now, { from: 0, count: this.#shown }, true);
    return card(
      h("h2", {}, round > 0 ? "Standings" : "Entrants"),
      standings.length > 0
        ? h("div.scrolls", { tabindex: 0, role: "group", "aria-label": "Cross-table" }, table)
        : note("Nobody has joined yet."),
      this.#shown < standings.length &&
        row(actionButton("Show more", async () => (this.#shown += PAGE))),
      round > 0 &&
        note(
          "Ties go to Buchholz, then Sonneborn-Berger. “1 b4” is a win as black against line 4.",
        ),
      round > 0 &&
        h(
          "div.row.spread",
          {},
          this.#exportButton(now, "Cross-table (CSV)", "csv", "standings"),
          this.#exportButton(now, "Results (CSV)", "csv", "games"),
          this.#exportButton(now, "Games (SGF)", "sgf"),
        ),
    );
  }

  render() {
    const now = this.#now;
    if (!now || (this.failure && !this.#projector)) return this.renderAbsence();
    if (this.#projector) return this.#projector.render(now);
    const heading = card(
      h("h1", {}, h("bdi", {}, now.name)),
      note(h("b", {}, stage(now)), ` · ${counted(now.entrants, "entrant")} · ${description(now)}`),
      h(
        "div.row.actions",
        {},
        this.#entrantsActions(now),
        mayRun(now) && this.#organisersActions(now),
        linkButton("Projector", `${tournamentAddress(now.tournament)}?projector`),
        !mayRun(now) && adminButton(),
      ),
    );
    return page(
      heading,
      h(
        "div.columns.uneven",
        {},
        this.#renderStandings(now),
        now.round > 0 && this.#renderRound(now),
      ),
    );
  }
}
