// Controls that Play and Study share.

import { button, checkbox, field, note, wholeNumber } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { moverOf, SIDES } from "./position.js";

/** @import { Child } from "../lib/dom.js" */

/** @type {(color: Color) => Child} */
export const disc = (color) => h(`span.disc.${color}`, { role: "img", "aria-label": color });

/** @type {WeakMap<Element, number>} */
const scrolledTo = new WeakMap();

/**
 * Scrolls only the list, and only when the move or the list's size changes.
 * @param {Element} list
 */
function revealCurrent(list) {
  const current = list.querySelector("[aria-current]");
  const middle = current instanceof HTMLElement ? current.offsetTop + current.offsetHeight / 2 : 0;
  const top = middle - list.clientHeight / 2;
  if (scrolledTo.get(list) !== top) list.scrollTop = top;
  scrolledTo.set(list, top);
}

/**
 * @param {Position} position
 * @param {import("../lib/view.js").Steps} steps
 * @param {(index: number) => {kind?: string, text?: string} | undefined} remark
 */
export function moveList(position, { at, go }, remark) {
  const moves = position.moves.map((move, index) => {
    const { kind, text } = remark(index) ?? {};
    return button(
      [
        h("small", {}, `${index + 1}`),
        disc(moverOf(position, index)),
        move,
        text && h("i", {}, text),
      ],
      () => go(index + 1),
      { class: kind, tabindex: -1, "aria-current": index + 1 === at },
    );
  });
  // One stop for Tab, from which the arrows step.
  const props = { role: "group", "aria-label": "Moves", tabindex: 0, after: revealCurrent };
  return h("div.moves", props, moves.length ? moves : h("p.note", {}, "No moves yet."));
}

/** @type {(state: {opening_name?: OpeningName, fifths?: Point[]}) => Child} */
export function openingFacts({ opening_name: named, fifths }) {
  const name = named && `${named.name} (${named.code})`;
  const facts = [name, fifths && `fifths ${fifths.join(" ")}`].filter(Boolean);
  return facts.length > 0 && note(facts.join(" · "));
}

export function boardPreferences() {
  /** @type {(label: string, name: string) => Child} */
  const preference = (label, name) =>
    checkbox(label, recall(name, false), (on) => remember(name, on));
  return h(
    "div.row.preferences",
    {},
    preference("Move numbers", "numbers"),
    h("span.with-touch", {}, preference("Tap twice to move", "tapTwice")),
  );
}

/**
 * A square board stays square until its height is changed.
 * @typedef {{width: number, height: number}} Size
 * @type {(size: Size, change: (size: Size) => unknown) => Child}
 */
export const sizeField = ({ width, height }, change) =>
  field(
    "Board",
    wholeNumber("Width", width, SIDES, (to) =>
      change({ width: to, height: width === height ? to : height }),
    ),
    "×",
    wholeNumber("Height", height, SIDES, (to) => change({ width, height: to })),
  );
