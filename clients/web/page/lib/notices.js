// Ways to tell the user something, and to ask.

import { button, iconButton, row } from "./controls.js";
import { h, patch, redraw } from "./dom.js";

/** @import { Child } from "./dom.js" */

const TOAST_MS = 5000;

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

let toastTimer = 0;

/**
 * For what may be missed with no harm.
 * @param {string} text
 */
export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
}

/** @type {string[]} */
let reports = [];

/**
 * For what must not be missed: it stays, on every screen, until it is dismissed.
 * @param {string} text
 */
export function report(text) {
  reports = [...reports.filter((each) => each !== text), text];
  redraw();
}

/**
 * Something that waits for the user on another screen.
 * @typedef {object} Call
 * @property {string} key a dismissed call comes back when this changes
 * @property {string} title a word or two, for the tab
 * @property {string} text
 * @property {string} href
 */

/** @type {(() => Call[])[]} */
const callers = [];
/** @type {Set<string>} */
const dismissed = new Set();

/** @param {() => Call[]} caller asked at each redraw; the most urgent first */
export const addCaller = (caller) => void callers.push(caller);

export const calls = () =>
  callers.flatMap((caller) => caller()).filter(({ key }) => !dismissed.has(key));

/** The latest report and the first call. More would cover the board. */
export function notices() {
  const [call, ...others] = calls();
  return [
    h(
      "div",
      { role: "alert" },
      reports.length > 0 &&
        h(
          "div.notice.report",
          {},
          h("span", {}, reports.at(-1)),
          iconButton("close", "Dismiss", () => reports.pop()),
        ),
    ),
    h(
      "div",
      { role: "status" },
      call &&
        h(
          "div.notice.call",
          {},
          h("a", { href: call.href }, call.text, others.length > 0 && ` (${others.length} more)`),
          iconButton("close", "Not now", () => dismissed.add(call.key)),
        ),
    ),
  ];
}

/**
 * For screen readers only.
 * @param {string} text
 */
export function speak(text) {
  byId("spoken").textContent = text;
}

/**
 * Resolves to the dialog's fields, or to null if it was dismissed.
 * @param {string} title
 * @param {Child[]} body
 * @param {{yes: string, no?: string}} answers
 * @returns {Promise<FormData | null>}
 */
export function ask(title, body, { yes, no }) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.setAttribute("aria-label", title);
  return new Promise((resolve) => {
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      resolve(new FormData(/** @type {HTMLFormElement} */ (event.target)));
      dialog.close();
    };
    dialog.onclose = () => {
      resolve(null);
      dialog.remove();
    };
    const buttons = row(no && button(no, () => dialog.close()), h("button.primary", {}, yes));
    patch(dialog, [h("form", { onsubmit }, h("h2", {}, title), body, buttons)]);
    dialog.showModal();
  });
}

/**
 * The clipboard is closed to pages on plain HTTP, where the text is shown to be copied by hand.
 * @type {(text: string, what: string) => Promise<void>}
 */
export async function copy(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${what} copied.`);
  } catch {
    const box = h("textarea", {
      readonly: true,
      "aria-label": what,
      value: text,
      onfocus: selectAll,
    });
    await ask("Copy this", [box], { yes: "Done" });
  }
}

/** @type {(event: Event) => void} */
export const selectAll = (event) => /** @type {HTMLInputElement} */ (event.target).select();
