// Ways to tell the user something, and to ask.

import { button, row } from "./controls.js";
import { h, patch } from "./dom.js";

/** @import { Child } from "./dom.js" */

const TOAST_MS = 5000;

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

let toastTimer = 0;

/** @type {(text: string) => void} */
export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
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
