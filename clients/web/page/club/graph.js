// A rating after each game, inside the band of its deviation.

import { h } from "../lib/dom.js";
import { counted, range } from "../lib/format.js";

const [WIDTH, HEIGHT] = [420, 170];
const MARGIN = { left: 40, right: 8, top: 8, bottom: 22 };
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/**
 * Games stand evenly apart, since a club plays in bursts.
 * @param {RatingPoint[]} history oldest first, and not empty
 */
export function ratingGraph(history) {
  const ratings = history.map(({ rating }) => rating);
  const [lowest, highest] = [Math.min(...ratings), Math.max(...ratings)];
  const step = [25, 50, 100, 250, 500].find((each) => highest - lowest <= each * 3) ?? 1000;
  const [low, high] = [Math.ceil(lowest / step) - 1, Math.floor(highest / step) + 1];
  const [right, bottom] = [WIDTH - MARGIN.right, HEIGHT - MARGIN.bottom];
  /** @param {number} index */
  const x = (index) => MARGIN.left + ((right - MARGIN.left) * (index + 0.5)) / history.length;
  /** @param {number} rating */
  const y = (rating) => {
    const share = Math.max(0, Math.min(1, (rating / step - low) / (high - low)));
    return bottom - share * (bottom - MARGIN.top);
  };
  /** @param {number} deviations */
  const curve = (deviations) =>
    history.map((at, index) => `${x(index)},${y(at.rating + deviations * at.deviation)}`);

  const [first, last] = [history[0], history[history.length - 1]];
  const label = `Rating over ${counted(history.length, "game")}, from ${first.rating} to ${last.rating}`;
  const levels = range(low, high).map((count) => count * step);
  return h(
    "svg.rating-graph",
    { key: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    h("polygon", { points: [...curve(1), ...curve(-1).reverse()].join(" ") }),
    h("path", { d: levels.map((level) => `M${MARGIN.left} ${y(level)}H${right}`).join("") }),
    levels.map((level) => h("text.end", { x: MARGIN.left - 6, y: y(level) + 4 }, `${level}`)),
    h("polyline", { points: curve(0).join(" ") }),
    history.length <= 40 &&
      ratings.map((rating, index) => h("circle", { cx: x(index), cy: y(rating), r: 3 })),
    h("text", { x: MARGIN.left, y: HEIGHT - 4 }, DAY.format(first.ended_at)),
    h("text.end", { x: right, y: HEIGHT - 4 }, DAY.format(last.ended_at)),
  );
}
