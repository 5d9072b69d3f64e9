// The form for a new game. It opens as it was last left.

import { me } from "../club/account.js";
import { sizeField } from "../gomoku/controls.js";
import { RULE_CHOICES, RULES } from "../gomoku/position.js";
import { checkbox, choice, field, note, onInput, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { range } from "../lib/format.js";
import { recall, remember } from "../lib/storage.js";
import { OPENINGS, timeControl } from "./words.js";

const DEFAULTS = {
  opponent: /** @type {"main" | "classic" | "human"} */ ("main"),
  level: 3,
  depth: 2,
  color: /** @type {NewGame["color"]} */ ("black"),
  rule: /** @type {Rule} */ ("freestyle"),
  width: 15,
  height: 15,
  clock: "",
  opening: /** @type {Opening | ""} */ (""),
  public: false,
};

const CLOCKS = ["1+1", "3+2", "5+3", "10+5", "15+10", "30+20"];

const LEVELS = [
  "A first opponent, who overlooks threats.",
  "Casual: it slips now and then.",
  "Solid: it sees short combinations.",
  "Strong: it punishes any slip.",
  "Full strength.",
];

/** @type {(text: string) => TimeControl} */
function clockOf(text) {
  const [minutes, seconds] = text.split("+").map(Number);
  return { initial_ms: minutes * 60000, increment_ms: seconds * 1000 };
}

/** @returns {typeof DEFAULTS} */
export function setup() {
  // A form kept when swap2 was the only opening has it as a flag.
  const { swap2, ...kept } = recall("setup", /** @type {{swap2?: boolean}} */ ({}));
  return { ...DEFAULTS, opening: swap2 ? "swap2" : "", ...kept };
}

/** @param {Partial<typeof DEFAULTS>} changes */
const change = (changes) => remember("setup", { ...setup(), ...changes });

/** @returns {NewGame} */
export function newGameFields() {
  const { opponent, level, depth, clock, opening, ...same } = setup();
  return {
    ...same,
    ...{ main: { level }, classic: { engine: /** @type {const} */ ("classic"), depth }, human: {} }[
      opponent
    ],
    opponent: opponent === "human" ? "human" : "ai",
    clock: clock ? clockOf(clock) : undefined,
    opening: opening || undefined,
  };
}

export const nameField = () =>
  !me() &&
  field(
    "Name",
    h("input", {
      type: "text",
      "aria-label": "Your name",
      placeholder: "Anonymous",
      autocomplete: "nickname",
      maxlength: 32,
      value: recall("name", ""),
      oninput: onInput((input) => remember("name", input.value)),
    }),
  );

/** @type {(last: number) => [number, string][]} */
const upTo = (last) => range(1, last).map((number) => [number, `${number}`]);

function opponentFields() {
  const { opponent, level, depth } = setup();
  if (opponent === "human") return [nameField(), note("You get a link to send to your friend.")];
  if (opponent === "classic")
    return [
      field(
        "Depth",
        choice("Depth", upTo(6), depth, (to) => change({ depth: to })),
      ),
      note("Textbook minimax, which shows each stone's score and its forecast."),
    ];
  return [
    field(
      "Level",
      choice("Level", upTo(10), level, (to) => change({ level: to })),
    ),
    note(LEVELS[[2, 4, 6, 9, 10].findIndex((last) => level <= last)]),
  ];
}

function openingFields() {
  const { opening, rule } = setup();
  const names = /** @type {Opening[]} */ (Object.keys(OPENINGS));
  /** @type {[typeof opening, string][]} */
  const options = names.map((name) => [name, OPENINGS[name][0]]);
  /** @param {typeof opening} to */
  const choose = (to) => change({ opening: to, rule: (to && OPENINGS[to][2]) || rule });
  return [
    field("Opening", select("Opening", [["", "Free"], ...options], opening, choose)),
    opening && note(OPENINGS[opening][1]),
  ];
}

/** The terms that this form shares with the club's. */
export function termsFields() {
  const now = setup();
  /** @type {[string, string][]} */
  const clocks = CLOCKS.map((text) => [text, timeControl(clockOf(text))]);
  return [
    field(
      "Rule",
      choice("Rule", RULE_CHOICES, now.rule, (rule) => change({ rule })),
    ),
    note(RULES[now.rule]),
    ...openingFields(),
    sizeField(now, change),
    field(
      "Clock",
      select("Clock", [["", "No clock"], ...clocks], now.clock, (clock) => change({ clock })),
    ),
  ];
}

export function termsRequest() {
  const { rule, width, height, clock, opening } = newGameFields();
  return { rule, width, height, clock, opening };
}

export function setupFields() {
  const now = setup();
  const swaps = !["", "balanced", "pro", "long-pro"].includes(now.opening);
  /** @type {[typeof now.opponent, string][]} */
  const opponents = [
    ["main", "Computer"],
    ["classic", "Classic"],
    ["human", "Friend"],
  ];
  /** @type {[typeof now.color, string][]} */
  const colors = [
    ["black", swaps ? "I open" : "Black"],
    ["random", "Random"],
    ["white", swaps ? "I choose" : "White"],
  ];
  return h(
    "div.form",
    {},
    field(
      "Against",
      choice("Against", opponents, now.opponent, (opponent) => change({ opponent })),
    ),
    opponentFields(),
    field(
      swaps ? "Seat" : "Colour",
      choice("Colour", colors, now.color, (color) => change({ color })),
    ),
    termsFields(),
    checkbox(
      `Public: anyone may ${now.opponent === "human" ? "join or " : ""}watch`,
      now.public,
      (listed) => change({ public: listed }),
      "public",
    ),
  );
}
