// Keeps a screen's state in the address, so that it can be reloaded and shared.

// Browsers limit how often the address may change.
const SETTLE_MS = 150;

let timer = 0;

/** @typedef {Record<string, string | number | undefined>} Query empty values are left out */

/** @type {(screen: string, query: Query) => string} */
export function addressOf(screen, query) {
  const pairs = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  return `#/${screen}?${new URLSearchParams(pairs.map(([name, value]) => [name, `${value}`]))}`;
}

/** @type {(screen: string, query: Query) => void} */
export function keepAddress(screen, query) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (location.hash.startsWith(`#/${screen}`))
      history.replaceState(null, "", addressOf(screen, query));
  }, SETTLE_MS);
}
