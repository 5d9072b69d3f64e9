// What the club's screens share: following the server while one is open, and a few small parts.

import { button, card, note } from "../lib/controls.js";
import { h, redraw } from "../lib/dom.js";
import { complain, link, Refusal } from "../lib/link.js";
import { playerAddress } from "./account.js";

/** @import { Child } from "../lib/dom.js" */

/** Events come in bursts, as when a class of bots signs in. */
const GATHER_MS = 250;

/** @abstract */
export class ClubScreen {
  /** Why the screen has nothing to show. */
  failure = "";
  /** @type {(() => void)[]} */
  #stops = [];
  #loads = 0;
  #timer = 0;

  /**
   * Asks the server, and resolves to a function that takes the answers in. That is called only if
   * nothing has been asked since.
   * @returns {Promise<() => void>}
   */
  async fetch() {
    return () => {};
  }

  enter() {
    this.on("connected", () => this.load());
    if (link.status === "online") this.load();
  }

  leave() {
    this.#loads++;
    clearTimeout(this.#timer);
    this.#timer = 0;
    for (const stop of this.#stops.splice(0)) stop();
  }

  /** @type {<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void) => void} */
  on(name, listener) {
    this.#stops.push(link.on(name, listener));
  }

  async load() {
    const load = ++this.#loads;
    try {
      const takeIn = await this.fetch();
      if (load !== this.#loads) return;
      takeIn();
      this.failure = "";
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (load === this.#loads) this.failure = error.message;
    }
    redraw();
  }

  loadSoon() {
    this.#timer ||= setTimeout(() => {
      this.#timer = 0;
      this.load();
    }, GATHER_MS);
  }

  /** What stands in for the screen until there is something to show. */
  renderAbsence() {
    const text = this.failure ? [h("h1", {}, "Not here"), note(this.failure)] : note("Loading…");
    return page(card(text));
  }
}

/** @type {(...cards: (Child | Child[])[]) => Child[]} */
export const page = (...cards) => [h("div.panel.wide.club", {}, ...cards)];

/** @type {(left: Child[], right: Child[]) => Child} */
export const columns = (left, right) =>
  h("div.columns", {}, h("div.panel", {}, left), h("div.panel", {}, right));

/** @type {(name: string | null, bot?: boolean) => Child} */
export const playerLink = (name, bot) =>
  name === null
    ? h("i", {}, "Deleted")
    : h(
        "a.member",
        { href: playerAddress(name) },
        h("bdi", {}, name),
        bot && h("small", {}, "bot"),
      );

/** @type {(rating: {rating: number, provisional: boolean}) => string} */
export const ratingText = ({ rating, provisional }) => `${rating}${provisional ? "?" : ""}`;

/** @type {(result: GameResult) => string} */
export const scoreText = (result) =>
  result ? { black: "1–0", white: "0–1", draw: "½–½" }[result] : "–";

/** @type {(points: number) => string} */
export const pointsText = (points) =>
  points % 1 === 0.5 ? `${Math.floor(points) || ""}½` : `${points}`;

/**
 * A heading that starts with `#` is over numbers.
 * @type {(label: string, headings: string[], rows: Child[]) => Child}
 */
export function table(label, headings, rows) {
  const cells = headings.map((text) =>
    h("th", { scope: "col", class: text.startsWith("#") && "number" }, text.replace(/^#(?=.)/, "")),
  );
  return h(
    "table.list",
    { "aria-label": label },
    h("thead", {}, h("tr", {}, cells)),
    h("tbody", {}, rows),
  );
}

/** @type {(...text: Child[]) => Child} */
export const cell = (...text) => h("td", {}, text);

/** @type {(value: string | number) => Child} */
export const numberCell = (value) => h("td.number", {}, `${value}`);

/** @type {Set<string>} */
const underWay = new Set();

/**
 * A button that is off until its request has been answered, and shows a refusal.
 * @type {(label: string, act: () => Promise<unknown>, props?: {key?: string, class?: string, "aria-label"?: string}) => Child}
 */
export function actionButton(label, act, props = {}) {
  const key = props.key ?? label;
  const press = async () => {
    underWay.add(key);
    await act().catch(complain);
    underWay.delete(key);
    redraw();
  };
  return button(label, !underWay.has(key) && press, props);
}
