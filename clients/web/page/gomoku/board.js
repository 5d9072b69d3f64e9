// The gomoku board, with whatever a screen wants to mark on it.

import { CELL, Cursor, place } from "../lib/cursor.js";
import { h } from "../lib/dom.js";
import { range } from "../lib/format.js";
import { toast } from "../lib/notices.js";
import { recall } from "../lib/storage.js";
import { cellOf, isInZone, LETTERS, moverOf, pointOf, stonesOf } from "./position.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * @typedef {{point: Point, kind: string, label?: string}} Mark
 * @typedef {object} Scene
 * @property {Position} position
 * @property {Point[]} [line] the winning stones
 * @property {Point[]} [forbidden]
 * @property {Mark[]} [marks]
 * @property {Zone} [zone] where the next stone of an opening may go
 * @property {Point[]} [fifths] black's offer in an opening
 * @property {Point[]} [unconfirmed] stones that the server is not known to have
 * @property {Point[]} [preview] moves that might follow
 * @property {number} [numberAfter] stones after this move are numbered, from 1
 * @property {Color | null} [placing] what a click would place
 * @property {(point: Point) => void} pick
 */

const MARGIN = { labelled: 105, plain: 70 };

/** @type {(side: number) => number[]} */
function starLines(side) {
  if (side < 9) return [];
  const edge = side < 13 ? 2 : 3;
  return [edge, side - 1 - edge];
}

/** @param {Position} position */
function surface({ width, height }) {
  const [right, bottom] = [(width - 1) * CELL, (height - 1) * CELL];
  const [columns, rows] = [range(0, width - 1), range(0, height - 1)];
  const lines = [
    ...columns.map((x) => `M${x * CELL} 0V${bottom}`),
    ...rows.map((y) => `M0 ${y * CELL}H${right}`),
  ];
  const stars = starLines(width).flatMap((x) => starLines(height).map((y) => ({ x, y })));
  if (width % 2 && height % 2) stars.push({ x: width >> 1, y: height >> 1 });
  return [
    h("path.lines", { d: lines.join("") }),
    h("rect.edge", { width: right, height: bottom }),
    h("path.stars", { d: stars.map(({ x, y }) => `M${x * CELL} ${y * CELL}h0`).join("") }),
    h(
      "g.axes",
      { "font-size": 16 + Math.max(width, height) * 1.1 },
      columns.map((x) => h("text", { x: x * CELL, y: bottom + 74 }, LETTERS[x])),
      rows.map((y) => h("text", { x: -74, y: y * CELL }, `${height - y}`)),
    ),
  ];
}

/** @type {(zone: Zone, position: Position) => Child} */
function shade({ inside, outside }, { width, height }) {
  /** @param {Point[]} corners */
  const square = (corners) => {
    const [low, high] = corners.map((point) => cellOf(point, height));
    const [left, right] = [(low.x - 0.5) * CELL, (high.x + 0.5) * CELL];
    return `M${left} ${(high.y - 0.5) * CELL}H${right}V${(low.y + 0.5) * CELL}H${left}z`;
  };
  const whole = ["a1", LETTERS[width - 1] + height];
  const d = square(inside ?? whole) + (outside ? square(outside) : "");
  return (inside || outside) && h("path.zone", { d });
}

/** @type {(scene: Scene, point: Point) => string} */
function vacancy({ forbidden, fifths, zone }, point) {
  if (forbidden?.includes(point)) return "forbidden";
  if (zone && !isInZone(point, zone)) return "outside the zone";
  return fifths?.includes(point) ? "offered" : "empty";
}

export class Board {
  #cursor = new Cursor();
  /** The point being typed, such as "h1" on the way to "h12". */
  #typed = "";

  /** @param {Scene} scene */
  render(scene) {
    const { width, height } = scene.position;
    const stones = stonesOf(scene.position);
    /** @type {import("../lib/cursor.js").Grid} */
    const grid = {
      width,
      height,
      tapTwice: recall("tapTwice", false),
      pick: (cell) => {
        const typed = this.#typed;
        this.#typed = "";
        if (typed && !isOnBoard(typed, scene.position))
          toast(`This board has no ${typed}: it ends at ${LETTERS[width - 1]}${height}.`);
        else scene.pick(pointOf(cell, height));
      },
      type: (key) => this.#type(key, scene.position),
      moved: () => (this.#typed = ""),
      describe(cell) {
        const point = pointOf(cell, height);
        return `${point}, ${stones.get(point)?.color ?? vacancy(scene, point)}`;
      },
    };
    const wood = {
      x: -MARGIN.labelled,
      y: -MARGIN.plain,
      width: (width - 1) * CELL + MARGIN.labelled + MARGIN.plain,
      height: (height - 1) * CELL + MARGIN.labelled + MARGIN.plain,
    };
    const pointed = this.#cursor.pointed;
    const point = pointed && pointOf(pointed, height);
    const free =
      point && !stones.has(point) && ["empty", "offered"].includes(vacancy(scene, point));
    return h(
      "svg.board.gomoku",
      {
        viewBox: Object.values(wood).join(" "),
        class: free && scene.placing && "placing",
        "aria-label": "Board. Arrows move, Enter places a stone.",
        ...this.#cursor.props(grid),
      },
      h(
        "g",
        { "aria-hidden": true },
        h("rect.wood", { ...wood, rx: 14 }),
        h("rect", { ...wood, rx: 14, fill: "url(#sheen)" }),
        h("g", {}, scene.zone && shade(scene.zone, scene.position)),
        h("g", {}, surface(scene.position)),
        layers(scene, stones),
        free &&
          scene.placing &&
          h("use.ghost", { href: `#${scene.placing}`, transform: place(pointed) }),
        this.#cursor.ring(grid),
      ),
    );
  }

  /**
   * A letter goes to its column, and digits to their row. The cursor stays for a point that is off
   * the board, which Enter then refuses.
   * @type {(key: string, position: Position) => import("../lib/cursor.js").Cell | null}
   */
  #type(key, position) {
    const cell = this.#cursor.keyed(position);
    if (/^[a-z]$/i.test(key)) this.#typed = key.toLowerCase();
    else if (/^\d$/.test(key)) this.#typed = (this.#typed || LETTERS[cell.x]) + key;
    else return null;
    if (!isOnBoard(this.#typed, position)) return cell;
    const { x, y } = cellOf(this.#typed, position.height);
    return { x, y: this.#typed.length > 1 ? y : cell.y };
  }
}

/** @type {(typed: string, position: Position) => boolean} */
function isOnBoard(typed, { width, height }) {
  const { x, y } = cellOf(typed.length > 1 ? typed : `${typed}1`, height);
  return x < width && y >= 0 && y < height;
}

/** @type {(scene: Scene, stones: ReturnType<typeof stonesOf>) => Child[]} */
function layers(scene, stones) {
  const { position, line = [], forbidden = [], marks = [], preview = [] } = scene;
  const played = position.moves.length;
  const numberAfter = scene.numberAfter ?? Infinity;

  /** @type {(point: Point, kind: string, ...children: Child[]) => Child} */
  const at = (point, kind, ...children) =>
    point !== "pass" &&
    h(
      "g",
      {
        class: kind,
        key: point,
        "data-point": point,
        transform: place(cellOf(point, position.height)),
      },
      children,
    );
  /** @type {(point: Point, color: Color, number: number, last: boolean) => Child} */
  const stone = (point, color, number, last) =>
    at(
      point,
      ["stone", color, last && "last", scene.unconfirmed?.includes(point) && "unconfirmed"]
        .filter(Boolean)
        .join(" "),
      h("use", { href: `#${color}` }),
      number > 0 ? h("text", {}, `${number}`) : last && h("circle", { r: 13 }),
    );

  const ends = line.map((point) => cellOf(point, position.height));
  return [
    h(
      "g",
      {},
      forbidden.map((point) =>
        at(point, "forbidden", h("path", { d: "M-20-20 20 20M20-20-20 20" })),
      ),
    ),
    h(
      "g.stones",
      {},
      [...stones].map(([point, { color, number }]) =>
        stone(point, color, number - numberAfter, number > 0 && number === played),
      ),
    ),
    h(
      "g",
      {},
      scene.fifths?.map((point) => at(point, "fifth", h("circle", { r: 33 }), h("text", {}, "5"))),
    ),
    h(
      "g.five",
      {},
      ends.map((cell) => h("circle", { r: 46, transform: place(cell) })),
    ),
    h(
      "g.preview",
      {},
      preview.map((point, index) =>
        stone(point, moverOf(position, played + index), index + 1, false),
      ),
    ),
    h(
      "g",
      {},
      marks.map(({ point, kind, label }) =>
        at(point, `mark ${kind}`, h("circle", { r: 44 }), h("text", {}, label)),
      ),
    ),
  ];
}
