// What main.js asks of each screen.

/** @import { Child } from "./dom.js" */

/**
 * A sequence that can be stepped through, from 0 to `last`.
 * @typedef {{at: number, last: number, go: (to: number) => void}} Steps
 *
 * @typedef {object} View
 * @property {(query: URLSearchParams) => void} enter
 * @property {() => void} leave
 * @property {() => Child[]} render a `div.stage` and a `div.panel`, or one `div.panel.wide`
 * @property {() => string} title
 * @property {() => Steps | null} [steps] what the arrow keys move along
 */

export {};
