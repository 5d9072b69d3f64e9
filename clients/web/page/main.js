// Shows the screen that the address names, and handles what is the same on all of them.
//   #/   #/game/NAME?invite=...   #/study?moves=...   #/queens?n=...

import { header, showKeys } from "./header.js";
import { clamp } from "./lib/controls.js";
import { h, mount, redraw } from "./lib/dom.js";
import { resumeAtBoard, usingKeys, watchInput } from "./lib/input.js";
import { link } from "./lib/link.js";
import { byId, calls } from "./lib/notices.js";
import { followOwnGames } from "./play/games.js";
import { Lobby } from "./play/lobby.js";
import { Table } from "./play/table.js";
import { Queens } from "./queens/queens.js";
import { Study } from "./study/study.js";

/** @import { View } from "./lib/view.js" */

const lobby = new Lobby();
const study = new Study();
const queens = new Queens();

/**
 * By the first part of the address. Sections stand in the header in this order.
 * @type {Record<string, {section: string, open: (name: string) => View}>}
 */
const SCREENS = {
  "": { section: "Play", open: () => lobby },
  game: { section: "Play", open: (name) => (name ? new Table(name) : lobby) },
  study: { section: "Study", open: () => study },
  queens: { section: "Queens", open: () => queens },
};

/** @type {View} */
let view = lobby;
let section = "Play";
let lastPlayed = "#/";

function route() {
  const [path, ...query] = location.hash.replace(/^#\/?/, "").split("?");
  const [first, name = ""] = path.split("/");
  const screen = SCREENS[Object.hasOwn(SCREENS, first) ? first : ""];
  view.leave();
  [view, section] = [screen.open(name), screen.section];
  if (section === "Play") lastPlayed = location.hash || "#/";
  view.enter(new URLSearchParams(query.join("?")));
  scrollTo(0, 0);
  redraw();
  resumeAtBoard();
}

function render() {
  const waiting = calls();
  const call = waiting.length > 0 ? `(${waiting.length}) ${waiting[0].title} · ` : "";
  const title = `${call}${view.title()} · Queenstone`;
  if (document.title !== title) document.title = title;
  /** @type {Record<string, string>} */
  const addresses = {};
  for (const [first, screen] of Object.entries(SCREENS)) addresses[screen.section] ??= `#/${first}`;
  if (section !== "Play") addresses.Play = lastPlayed;
  return [header(section, addresses), h("main", { key: view }, view.render())];
}

/** @type {(event: Event) => boolean} */
const isInField = ({ target }) =>
  target instanceof Element &&
  target.matches("dialog *, textarea, select, input:not([type=radio], [type=checkbox])");

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (isInField(event)) return;
  if (event.key === "?") return showKeys();
  const steps = view.steps?.();
  const inRadios =
    usingKeys() && event.target instanceof HTMLInputElement && event.target.type === "radio";
  if (!steps || (inRadios && event.key.startsWith("Arrow"))) return;
  const by = { ArrowLeft: -1, ",": -1, ArrowRight: 1, ".": 1, Home: -Infinity, End: Infinity }[
    event.key
  ];
  if (!by) return;
  event.preventDefault();
  steps.go(clamp(steps.at + by, 0, steps.last));
  redraw();
}

/** @param {DragEvent} event */
function onDrag(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  const [file] = event.dataTransfer.files;
  if (event.type !== "drop" || !file) return;
  study.opener.readFile(file);
  if (view !== study) location.hash = "#/study";
}

/** @param {ClipboardEvent} event */
function onPaste(event) {
  const text = event.clipboardData?.getData("text");
  if (view === study && text && !isInField(event)) study.opener.readText(text);
}

addEventListener("hashchange", route);
addEventListener("keydown", onKey);
addEventListener("dragover", onDrag);
addEventListener("drop", onDrag);
document.addEventListener("paste", onPaste);
mount(byId("app"), render);
watchInput();
followOwnGames();
link.start();
route();
