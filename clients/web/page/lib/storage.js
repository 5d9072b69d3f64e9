// What the browser remembers. Where storage is turned off or full, it lasts until a reload.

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
    unsaved.set(name, JSON.stringify(value));
  }
}
