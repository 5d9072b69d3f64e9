// Buttons and fields. Each redraws the page after its action.

import { h, redraw } from "./dom.js";

/** @import { Child, Description, Props } from "./dom.js" */
/** @import { Steps } from "./view.js" */
/** @typedef {(() => unknown) | false | null | undefined} Action nothing, for a disabled button */

const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  next: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  close: "M6 6l12 12M18 6L6 18",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  sound: "M4 9v6h4l5 4V5L8 9zM16.5 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
  mute: "M4 9v6h4l5 4V5L8 9zM17 9l5 6M22 9l-5 6",
  keys: "M3 6h18v12H3zM7 10h0M12 10h0M17 10h0M8 14h8",
};

/** @type {(change: (input: HTMLInputElement) => unknown) => (event: Event) => void} */
export const onInput = (change) => (event) => {
  change(/** @type {HTMLInputElement} */ (event.currentTarget));
  redraw();
};

/**
 * Never truly disabled, since that would take the keyboard's focus away. A button is known by its
 * label, so one whose label changes needs a `key`.
 * @type {(label: Child | Child[], action: Action, props?: Props) => Description}
 */
export function button(label, action, props = {}) {
  const onclick = action ? onInput(() => action()) : null;
  const key = typeof label === "string" ? label : undefined;
  return h("button", { type: "button", key, "aria-disabled": !action, onclick, ...props }, label);
}

/** @type {(label: string, action: Action, props?: Props) => Description} */
export const primary = (label, action, props) =>
  button(label, action, { class: "primary", ...props });

/** @type {(label: string, href: string, props?: Props) => Description} */
export const linkButton = (label, href, props) =>
  h("a.button", { key: label, href, ...props }, label);

/** @type {(icon: keyof ICONS, label: string, action: Action, props?: Props) => Description} */
export function iconButton(icon, label, action, props) {
  const picture = h(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: ICONS[icon] }),
  );
  return button(picture, action, { class: "icon", title: label, "aria-label": label, ...props });
}

/** @type {(...children: (Child | Child[])[]) => Description} */
export const row = (...children) => h("div.row", {}, ...children);

/** @type {(...children: (Child | Child[])[]) => Description} */
export const card = (...children) => h("section.card", {}, ...children);

/** @type {(...text: Child[]) => Description} */
export const note = (...text) => h("p.note", {}, text);

/** @type {(label: string, ...controls: Child[]) => Description} */
export const field = (label, ...controls) =>
  h("div.field", { key: label }, h("span", { "aria-hidden": true }, label), row(controls));

/**
 * One of a few, as a strip of radio buttons.
 * @template {string | number} T
 * @param {string} label
 * @param {[T, string][]} options
 * @param {T} value
 * @param {(value: T) => unknown} change
 */
export function choice(label, options, value, change, look = "choice") {
  const radios = options.map(([option, text]) => {
    const onchange = onInput(() => change(option));
    const input = h("input", { type: "radio", name: label, checked: option === value, onchange });
    return h("label", { key: option }, input, h("span", {}, text));
  });
  return h("div", { class: look, role: "radiogroup", "aria-label": label }, radios);
}

/**
 * @template {string | number} T
 * @param {string} label
 * @param {[T, string][]} options
 * @param {T} value
 * @param {(value: T) => unknown} change
 */
export function select(label, options, value, change) {
  const onchange = onInput((input) => change(options[Number(input.value)][0]));
  const index = options.findIndex(([option]) => option === value);
  return h(
    "select",
    { "aria-label": label, value: String(index), onchange },
    options.map(([, text], at) => h("option", { value: String(at) }, text)),
  );
}

/** @type {(label: string, checked: boolean, change: (checked: boolean) => unknown, key?: string) => Description} */
export function checkbox(label, checked, change, key = label) {
  const onchange = onInput((input) => change(input.checked));
  return h("label.check", { key }, h("input", { type: "checkbox", checked, onchange }), label);
}

/** @type {(value: number, min: number, max: number) => number} */
export const clamp = (value, min, max) => Math.max(min, Math.min(max, value));

/**
 * @param {string} label
 * @param {number} value
 * @param {{min: number, max: number}} range
 * @param {(value: number) => unknown} change
 */
export function wholeNumber(label, value, { min, max }, change) {
  const onchange = onInput((input) => {
    input.value = String(clamp(Math.round(Number(input.value || value)), min, max));
    change(Number(input.value));
  });
  return h("input", { type: "number", "aria-label": label, min, max, value, onchange });
}

/** @type {(steps: Steps, ...more: Child[]) => Description} */
export function stepper({ at, last, go }, ...more) {
  return h(
    "div.row.stepper",
    {},
    iconButton("first", "To the start", at > 0 && (() => go(0))),
    iconButton("back", "Back", at > 0 && (() => go(at - 1))),
    iconButton("next", "Forward", at < last && (() => go(at + 1))),
    iconButton("last", "To the end", at < last && (() => go(last))),
    more,
  );
}
