// Study's tool for the archive: what has been played from the position, and how it turned out.

import { positionOf } from "../gomoku/position.js";
import { button, checkbox, note } from "../lib/controls.js";
import { h, redraw } from "../lib/dom.js";
import { counted, grouped, percent } from "../lib/format.js";
import { link, Refusal } from "../lib/link.js";
import { me } from "./account.js";
import { entryList } from "./entries.js";

const MARKED = 5;
const LATEST = 5;
/** A share below this has no room for its figure. */
const LABELLED = 0.18;

/** @typedef {{moves: Continuation[], games: number, entries: EntrySummary[]}} Findings */

/** @param {Continuation} continuation */
function resultsBar({ games, black, draws, white }) {
  const parts = Object.entries({ black, draws, white }).map(([name, count]) =>
    h(
      "span",
      {
        class: name,
        // The page's policy forbids a style attribute.
        after(element) {
          if (element instanceof HTMLElement) element.style.width = percent(count / games);
        },
      },
      count / games >= LABELLED && percent(count / games),
    ),
  );
  const label = `black won ${black}, ${draws} drawn, white won ${white}`;
  return h("span.results", { key: "results", role: "img", "aria-label": label }, parts);
}

export class Explorer {
  #onlyMine = false;
  #asked = "";
  /** @type {Findings | Refusal | null} */
  #found = null;

  /** @param {{position: Position, play: (point: Point) => unknown}} notebook */
  constructor(notebook) {
    this.notebook = notebook;
  }

  /** Asks the server whenever what it has is about another position. */
  get #findings() {
    const player = this.#onlyMine ? me() : undefined;
    const fields = { ...positionOf(this.notebook.position), player };
    const asked = JSON.stringify(fields);
    if (asked !== this.#asked) {
      [this.#asked, this.#found] = [asked, null];
      this.#ask(fields, asked);
    }
    return this.#found;
  }

  /** @type {(fields: Position & {player?: string}, asked: string) => Promise<void>} */
  async #ask(fields, asked) {
    const found = await Promise.all([
      link.request("archive.explore", fields),
      link.request("archive.list", { ...fields, limit: LATEST }),
    ]).then(
      ([{ moves, games }, { entries }]) => ({ moves, games, entries }),
      (error) => {
        if (error instanceof Refusal) return error;
        throw error;
      },
    );
    if (asked === this.#asked) this.#found = found;
    redraw();
  }

  /** @returns {Partial<import("../gomoku/board.js").Scene>} */
  scene() {
    const found = this.#findings;
    if (!found || found instanceof Refusal) return {};
    const marks = found.moves
      .filter(({ move }) => move !== "pass")
      .slice(0, MARKED)
      .map(({ move, games }, rank) => ({
        point: move,
        kind: rank === 0 ? "best" : "best second",
        label: games < 1000 ? `${games}` : `${Math.floor(games / 1000)}k`,
      }));
    return { marks };
  }

  /** @param {Findings} findings */
  #renderFindings({ moves, games, entries }) {
    if (games === 0) return [note("No game in this server's archive has reached this position.")];
    const rows = moves.map((each) =>
      button(
        [h("b", {}, each.move), h("span", {}, grouped(each.games)), resultsBar(each)],
        () => this.notebook.play(each.move),
        { key: each.move },
      ),
    );
    return [
      note(`${counted(games, "game")} reached this position, in any turn or mirror.`),
      h("div.continuations", {}, rows),
      entryList(entries),
    ];
  }

  render() {
    const found = this.#findings;
    return [
      h(
        "div.explorer",
        {},
        found instanceof Refusal ? [note(found.message)] : found ? this.#renderFindings(found) : [],
      ),
      me() && checkbox("Only my games", this.#onlyMine, (on) => (this.#onlyMine = on)),
    ];
  }
}
