// The bar at the top: the sections, preferences, the state of the connection, and notices.

import { iconButton } from "./lib/controls.js";
import { h } from "./lib/dom.js";
import { link } from "./lib/link.js";
import { ask, notices } from "./lib/notices.js";
import { recall, remember } from "./lib/storage.js";

const KEYS = [
  ["Tab", "Go to the board, or to any control"],
  ["Arrows", "On the board, move the cursor"],
  ["h8", "On the gomoku board, go to that point"],
  ["Enter", "Place a stone or a queen"],
  ["X", "On the queens board, block a square"],
  [", and .", "Step back and forward; off the board, also ← and →"],
  ["Home, End", "Go to the first or the last step"],
  ["↑ and ↓", "In Study, go to another variation"],
  ["Delete", "In Study, delete the move shown"],
  ["Ctrl-Z, Ctrl-Y", "In Study, undo and redo"],
  ["?", "Show this list"],
];

export function showKeys() {
  const list = KEYS.flatMap(([key, use]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, use)]);
  ask("Keys", [h("dl", {}, list)], { yes: "Close" });
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const wanted = (dataset.theme || system) === "dark" ? "light" : "dark";
  dataset.theme = wanted === system ? "" : wanted;
  remember("theme", dataset.theme);
}

function connection() {
  if (link.status === "offline") return `${link.trouble} Reconnecting…`;
  return link.stalled && "The server is not answering…";
}

/** @type {(section: string, addresses: Record<string, string>) => import("./lib/dom.js").Child} */
export function header(section, addresses) {
  const sound = recall("sound", true);
  const links = Object.entries(addresses).map(([name, href]) =>
    h("a", { href, "aria-current": name === section && "page" }, name),
  );
  return h(
    "header",
    {},
    h(
      "a.brand",
      { href: "#/", "aria-label": "Queenstone" },
      h("img", { src: "icon.svg", alt: "" }),
      h("span", {}, "Queenstone"),
    ),
    h("nav", {}, links),
    h("span.with-keys", {}, iconButton("keys", "Keys", showKeys)),
    iconButton(
      sound ? "sound" : "mute",
      `Turn sound ${sound ? "off" : "on"}`,
      () => remember("sound", !sound),
      { key: "sound" },
    ),
    iconButton("theme", "Switch between light and dark", switchTheme),
    h("div.notices", {}, h("div.offline", { role: "status" }, connection()), notices()),
  );
}
