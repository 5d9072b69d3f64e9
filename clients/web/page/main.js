// Shows the screen that the address names, and handles what is the same on all of them.
//   #/   #/game/NAME?invite=...   #/study?moves=...   #/tree?moves=...   #/queens?n=...
//   #/club   #/player/NAME   #/tournament/NAME?projector   and the others of club/screens.js

import { followAccount } from "./club/account.js";
import { header, showKeys } from "./header.js";
import { clamp } from "./lib/controls.js";
import { h, mount, redraw } from "./lib/dom.js";
import { resumeAtBoard, usingKeys, watchInput } from "./lib/input.js";
import { link } from "./lib/link.js";
import { byId, calls, report } from "./lib/notices.js";
import { followOwnGames } from "./play/games.js";
import { Lobby } from "./play/lobby.js";
import { Table } from "./play/table.js";

/** @import { View } from "./lib/view.js" */

const CLUB = "club challenge organise tournament player leaderboard entry signin".split(" ");

const lobby = new Lobby();

/**
 * A screen other than Play's is fetched when it is first wanted, and then kept.
 * @template T
 * @param {() => Promise<T>} load
 */
function onDemand(load) {
  /** @type {Promise<T> | undefined} */
  let loading;
  return () => (loading ??= load());
}

const study = onDemand(async () => new (await import("./study/study.js")).Study());
const tree = onDemand(async () => new (await import("./classic/tree.js")).Tree());
const queens = onDemand(async () => new (await import("./queens/queens.js")).Queens());
const clubScreens = onDemand(async () => (await import("./club/screens.js")).CLUB_SCREENS);

/** @param {string} screen */
const inClub = (screen) => ({
  section: "Club",
  open: async (/** @type {string} */ name) => (await clubScreens())[screen](name),
});

/** @type {View} */
const BLANK = { enter() {}, leave() {}, render: () => [], title: () => "Loading" };

/**
 * By the first part of the address. Sections stand in the header in this order.
 * @type {Record<string, {section: string, open: (name: string) => View | Promise<View>}>}
 */
const SCREENS = {
  "": { section: "Play", open: () => lobby },
  game: { section: "Play", open: (name) => (name ? new Table(name) : lobby) },
  ...Object.fromEntries(CLUB.map((screen) => [screen, inClub(screen)])),
  study: { section: "Study", open: study },
  tree: { section: "Study", open: tree },
  queens: { section: "Queens", open: queens },
};

/** @type {View} */
let view = BLANK;
let section = "Play";
let lastPlayed = "#/";
let visits = 0;

async function route() {
  const visit = ++visits;
  const [path, ...query] = location.hash.replace(/^#\/?/, "").split("?");
  const [first, name = ""] = path.split("/");
  const screen = SCREENS[Object.hasOwn(SCREENS, first) ? first : ""];
  document.body.setAttribute("aria-busy", "true");
  const next = await Promise.resolve(screen.open(name))
    .catch((error) => {
      report("That screen could not be fetched. Check the connection, and reload the page.");
      throw error;
    })
    .finally(() => visit === visits && document.body.removeAttribute("aria-busy"));
  if (visit !== visits) return;
  view.leave();
  [view, section] = [next, screen.section];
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
  study().then((screen) => {
    screen.opener.readFile(file);
    if (view !== screen) location.hash = "#/study";
  });
}

/** @param {ClipboardEvent} event */
function onPaste(event) {
  const text = event.clipboardData?.getData("text");
  if (section === "Study" && text && !isInField(event))
    study().then((screen) => view === screen && screen.opener.readText(text));
}

addEventListener("hashchange", route);
addEventListener("keydown", onKey);
addEventListener("dragover", onDrag);
addEventListener("drop", onDrag);
document.addEventListener("paste", onPaste);
mount(byId("app"), render);
watchInput();
followOwnGames();
followAccount();
link.start();
route();
