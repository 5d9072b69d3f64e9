// The admin's key, and what only the admin can do. The key is never stored, since the organiser's
// browser is often the one left on the projector: a reload forgets it.

import { button, card, note, row } from "../lib/controls.js";
import { h, redraw } from "../lib/dom.js";
import { complain, link } from "../lib/link.js";
import { ask, toast } from "../lib/notices.js";
import { actionButton } from "./screen.js";
import { showLink } from "./signing.js";

let key = "";

export const isAdmin = () => key !== "";

/** @param {string} given */
async function logIn(given) {
  key = "";
  await link.request("admin.login", { key: given });
  key = given;
}

link.on("connected", () => isAdmin() && logIn(key).catch(complain).finally(redraw));

/** @type {(title: string, text: string, field: string, yes: string, type?: string) => Promise<string>} */
async function askFor(title, text, field, yes, type = "text") {
  const input = h("input", {
    type,
    name: "answer",
    "aria-label": field,
    autocomplete: "off",
    required: true,
  });
  const form = await ask(title, [h("p", {}, text), input], { yes, no: "Cancel" });
  return String(form?.get("answer") ?? "").trim();
}

async function askForKey() {
  const text = "The key is in the server's --admin-key-file. This tab keeps it until a reload.";
  const given = await askFor("Be the admin", text, "Admin key", "Enter", "password");
  if (given) await logIn(given);
}

export const adminButton = () =>
  !isAdmin() && actionButton("I am the admin", askForKey, { class: "plain" });

/** @param {boolean} barred */
async function bar(barred) {
  const [verb, text] = barred
    ? ["Bar", "They are signed out, resign their games and leave their tournaments."]
    : ["Unbar", "They can sign in again."];
  const name = await askFor(`${verb} a player`, text, "Player to act on", verb);
  if (!name) return;
  const { player } = await link.request("admin.bar", { player: name, barred });
  toast(`${player} is ${barred ? "barred" : "no longer barred"}.`);
}

async function replaceSecret() {
  const text = "They are signed out, and you get a link that signs them in again.";
  const name = await askFor("Give a player a new secret", text, "Player to act on", "Replace");
  if (!name) return;
  const { player, secret } = await link.request("admin.secret", { player: name });
  await showLink(secret, `The link for ${player}`, "Whoever opens it is that player.");
}

function leave() {
  key = "";
  link.reconnect();
}

/** @type {(signUpIsOpen: boolean, reload: () => Promise<void>) => import("../lib/dom.js").Child} */
export function adminCard(signUpIsOpen, reload) {
  if (!isAdmin()) return row(adminButton());
  const toggle = () => link.request("admin.signup", { open: !signUpIsOpen }).then(reload);
  return card(
    h("h2", {}, "Admin"),
    note("You can run any tournament from its screen."),
    h(
      "div.row.actions",
      {},
      actionButton(signUpIsOpen ? "Close sign-up" : "Open sign-up", toggle),
      actionButton("Bar a player", () => bar(true)),
      actionButton("Unbar a player", () => bar(false)),
      actionButton("New secret", replaceSecret),
      button("Stop being the admin", leave),
    ),
  );
}
