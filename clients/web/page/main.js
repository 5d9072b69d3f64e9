// Shows the screen that the address names, and handles what is the same on all of them.
//   #/   #/game/NAME?invite=...   #/study?moves=...   #/queens?n=...

import { header, showKeys } from "./header.js";
import { clamp } from "./lib/controls.js";
import { h, mount, redraw } from "./lib/dom.js";
import { link } from "./lib/link.js";
import { byId } from "./lib/notices.js";
import { Lobby } from "./play/lobby.js";
import { Table } from "./play/table.js";
import { Queens } from "./queens/queens.js";
import { Study } from "./study/study.js";

/** @import { View } from "./lib/view.js" */

const lobby = new Lobby();
const study = new Study();
const queens = new Queens();

/** @type {View} */
let view = lobby;
let section = "Play";
let lastPlayed = "#/";
let usingKeys = false;

function route() {
  const [path, ...query] = location.hash.replace(/^#\/?/, "").split("?");
  const [screen, game] = path.split("/");
  view.leave();
  if (screen === "study") [view, section] = [study, "Study"];
  else if (screen === "queens") [view, section] = [queens, "Queens"];
  else [view, section] = [screen === "game" && game ? new Table(game) : lobby, "Play"];
  if (section === "Play") lastPlayed = location.hash || "#/";
  view.enter(new URLSearchParams(query.join("?")));
  scrollTo(0, 0);
  redraw();
}

// The control that led to a game is gone, so the keyboard goes on from its board.
/** @param {Element} main */
function keepFocus(main) {
  if (usingKeys && document.hasFocus() && document.activeElement === document.body)
    main.querySelector("svg")?.focus({ preventScroll: true });
}

function render() {
  document.title = `${view.title()} · Queenstone`;
  const addresses = {
    Play: section === "Play" ? "#/" : lastPlayed,
    Study: "#/study",
    Queens: "#/queens",
  };
  return [header(section, addresses), h("main", { key: view, after: keepFocus }, view.render())];
}

/** @type {(event: Event) => boolean} */
const isInField = ({ target }) =>
  target instanceof Element &&
  target.matches("dialog *, textarea, select, input:not([type=radio], [type=checkbox])");

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key === "Tab" || event.key === "Enter") usingKeys = true;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (isInField(event)) return;
  if (event.key === "?") return showKeys();
  const steps = view.steps?.();
  const inRadios =
    usingKeys && event.target instanceof HTMLInputElement && event.target.type === "radio";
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
addEventListener("pointerdown", () => (usingKeys = false));
addEventListener("dragover", onDrag);
addEventListener("drop", onDrag);
document.addEventListener("paste", onPaste);
mount(byId("app"), render);
link.start();
route();
