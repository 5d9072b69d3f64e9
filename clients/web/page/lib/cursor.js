// Picks a cell of a board with the mouse, a finger or the keys. Boards are drawn with the centre
// of cell (x, y) at (x, y) times CELL, y from the top.

import { clamp } from "./controls.js";
import { h, redraw } from "./dom.js";
import { speak } from "./notices.js";

export const CELL = 100;

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {{x: number, y: number}} Cell
 * @typedef {object} Grid
 * @property {number} width
 * @property {number} height
 * @property {(cell: Cell) => void} pick
 * @property {(cell: Cell) => void} [pickOther] with the right button, or X
 * @property {(cell: Cell) => string} describe
 * @property {(key: string) => Cell | null} [type] where a typed key leads
 * @property {() => void} [moved] by an arrow or a click, which ends what was being typed
 * @property {boolean} [tapTwice]
 */

/** @type {(cell: Cell) => string} */
export const place = ({ x, y }) => `translate(${x * CELL} ${y * CELL})`;

/** @type {(event: MouseEvent, grid: Grid) => Cell | null} */
function cellUnder(event, { width, height }) {
  const toBoard = /** @type {SVGSVGElement} */ (event.currentTarget).getScreenCTM()?.inverse();
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
  const [x, y] = [Math.round(point.x / CELL), Math.round(point.y / CELL)];
  return x >= 0 && x < width && y >= 0 && y < height ? { x, y } : null;
}

export class Cursor {
  /**
   * Under the mouse, or tapped once.
   * @type {Cell | null}
   */
  pointed = null;
  /** @type {Cell | null} */
  #keyed = null;
  #touching = false;

  /**
   * Where the keys are.
   * @param {Pick<Grid, "width" | "height">} grid
   */
  keyed({ width, height }) {
    const { x, y } = this.#keyed ?? { x: width >> 1, y: (height - 1) >> 1 };
    return { x: clamp(x, 0, width - 1), y: clamp(y, 0, height - 1) };
  }

  /**
   * Shown while the board has the keyboard's focus.
   * @param {Grid} grid
   */
  ring(grid) {
    const box = { x: -48, y: -48, width: 96, height: 96, rx: 14 };
    return h("rect.cursor", { ...box, transform: place(this.keyed(grid)) });
  }

  /**
   * For the board's svg element.
   * @param {Grid} grid
   */
  props(grid) {
    return {
      tabindex: 0,
      role: "application",
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#press(event, grid),
      onclick: (/** @type {MouseEvent} */ event) => this.#click(cellUnder(event, grid), grid),
      oncontextmenu: (/** @type {MouseEvent} */ event) => {
        const cell = cellUnder(event, grid);
        if (!cell || !grid.pickOther) return;
        event.preventDefault();
        grid.pickOther(cell);
        redraw();
      },
      // A click leaves the board without the focus, so that arrows go on stepping through moves.
      onmousedown: (/** @type {MouseEvent} */ event) => {
        event.preventDefault();
        /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
      },
      onpointerdown: (/** @type {PointerEvent} */ event) => {
        this.#touching = event.pointerType === "touch";
      },
      onpointermove: (/** @type {PointerEvent} */ event) => {
        if (event.pointerType !== "touch") this.#point(cellUnder(event, grid));
      },
      onpointerleave: (/** @type {PointerEvent} */ event) => {
        if (event.pointerType !== "touch") this.#point(null);
      },
    };
  }

  /** @param {Cell | null} cell */
  #point(cell) {
    if (cell?.x === this.pointed?.x && cell?.y === this.pointed?.y) return false;
    this.pointed = cell;
    redraw();
    return true;
  }

  /** @type {(cell: Cell | null, grid: Grid) => void} */
  #click(cell, grid) {
    if (!cell || (this.#touching && grid.tapTwice && this.#point(cell))) return;
    this.#keyed = cell;
    this.pointed = null;
    grid.moved?.();
    grid.pick(cell);
    redraw();
  }

  /** @type {(event: KeyboardEvent, grid: Grid) => void} */
  #press(event, grid) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const cell = this.keyed(grid);
    const arrow = ARROWS[event.key];
    const to = arrow ? { x: cell.x + arrow[0], y: cell.y + arrow[1] } : grid.type?.(event.key);
    if (arrow) grid.moved?.();
    if (to) this.#keyed = to;
    else if (event.key === "Enter" || event.key === " ") event.repeat || grid.pick(cell);
    else if (event.key.toLowerCase() === "x" && grid.pickOther) grid.pickOther(cell);
    else return;
    event.preventDefault();
    if (to) speak(grid.describe(this.keyed(grid)));
    redraw();
  }
}
