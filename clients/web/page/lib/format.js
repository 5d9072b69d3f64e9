// Numbers and words as the page shows them.

/** @type {(number: number) => string} */
export const grouped = (number) => number.toLocaleString("en").replace("-", "−");

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(word: string) => string} */
export const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** @type {(part: number) => string} */
export const percent = (part) => `${Math.round(part * 100)}%`;

/** @type {(ms: number) => string} */
export function duration(ms) {
  const seconds = ms / 1000;
  if (seconds < 1) return ms < 1 ? "under 1 ms" : `${ms} ms`;
  if (seconds < 100) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  if (seconds < 6000) return `${Math.round(seconds / 60)} min`;
  const hours = Math.round(seconds / 3600);
  return hours < 48 ? `${hours} h` : counted(Math.round(hours / 24), "day");
}

/** @type {(ms: number) => string} */
export function clockFace(ms) {
  const seconds = Math.floor(ms / 1000);
  const face = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return seconds < 10 ? `${face}.${Math.floor(ms / 100) % 10}` : face;
}

/** @type {(first: number, last: number) => number[]} */
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
