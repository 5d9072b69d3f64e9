// What the browser remembers. Where storage is turned off or full, it lasts until a reload, and
// the user is told. A name that a release has used keeps its meaning (docs/web.md lists them).

import { report } from "./notices.js";

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise also stands in for a stored value of another type
 * @returns {T}
 */
export function recall(name, otherwise) {
  try {
    const value = JSON.parse(unsaved.get(name) ?? localStorage.getItem(name) ?? "null");
    return value !== null && typeof value === typeof otherwise ? value : otherwise;
  } catch {
    return otherwise;
  }
}

/** @type {(name: string, value: unknown) => void} */
export function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    if (unsaved.size === 0)
      report("This browser's storage is full or turned off: a reload would lose what is new.");
    unsaved.set(name, JSON.stringify(value));
  }
}

/** @param {string} name */
export function forget(name) {
  unsaved.delete(name);
  try {
    localStorage.removeItem(name);
  } catch {
    // Storage is turned off, and holds nothing.
  }
}
