// Signing up, signing in and out, and the link that signs another device in.

import { button, card, linkButton, note, row } from "../lib/controls.js";
import { h, redraw } from "../lib/dom.js";
import { link, Refusal } from "../lib/link.js";
import { ask, copy, selectAll, toast } from "../lib/notices.js";
import { recall, remember } from "../lib/storage.js";
import { newToken } from "../play/seats.js";
import { kept, me, playerAddress, signIn, signOut } from "./account.js";
import { actionButton, page } from "./screen.js";

/** @import { Child } from "../lib/dom.js" */

const LAST_COPY = "Unless another device is signed in or you have kept the link, that is for good.";

/**
 * A secret is kept before it is sent, so that a reload in between loses no player.
 * @param {string} purpose
 */
function draftSecret(purpose) {
  const draft = recall("draft secret", { purpose: "", secret: "" });
  if (draft.purpose === purpose) return draft.secret;
  const secret = newToken();
  remember("draft secret", { purpose, secret });
  return secret;
}

/** @param {string} name */
async function signUp(name) {
  const { secret } = await link.request("player.new", { name, secret: draftSecret(`be ${name}`) });
  await signIn(secret);
  remember("draft secret", {});
}

/** @param {string} typed a secret, or a link with one */
const secretIn = (typed) =>
  new URLSearchParams(typed.trim().split("#/signin?")[1]).get("secret") ?? typed.trim();

async function askForSecret() {
  const input = h("input", {
    type: "password",
    name: "secret",
    autocomplete: "current-password",
    "aria-label": "Link or secret",
    required: true,
  });
  // Password managers file a secret under a user's name.
  const account = h("input", { hidden: true, autocomplete: "username", value: kept().name ?? "" });
  const text = "On a device that is signed in, your page has a link. Open it here, or paste it.";
  const form = await ask("Sign in", [h("p", {}, text), account, input], {
    yes: "Sign in",
    no: "Cancel",
  });
  if (form) await signIn(secretIn(String(form.get("secret"))));
}

export class SignUpCard {
  #failure = "";
  #sending = false;

  /** @param {SubmitEvent} event */
  #submit = async (event) => {
    event.preventDefault();
    if (this.#sending) return;
    const form = new FormData(/** @type {HTMLFormElement} */ (event.target));
    [this.#sending, this.#failure] = [true, ""];
    try {
      await signUp(String(form.get("name")).trim());
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#failure = error.message;
    }
    this.#sending = false;
    redraw();
  };

  /** @param {boolean} isOpen whether the server takes new players */
  render(isOpen) {
    const { name, secret = "", refused } = kept();
    if (refused)
      return card(
        h("h1", {}, "Signed out"),
        note("This browser was ", h("bdi", {}, name), `. ${refused}`),
        row(
          actionButton("Try again", () => signIn(secret)),
          actionButton("Sign in", askForSecret),
          button("Forget", confirmSignOut),
        ),
      );
    const input = h("input", {
      type: "text",
      name: "name",
      "aria-label": "Player's name",
      placeholder: "A name, in any script",
      autocomplete: "username",
      required: true,
    });
    return card(
      h("h1", {}, "Join the club"),
      note(
        isOpen
          ? "Players have ratings, keep their games, and play in tournaments. There is no password."
          : "Sign-up is closed. The admin can make you a player, and give you its secret.",
      ),
      isOpen &&
        h("form", { onsubmit: this.#submit }, row(input, h("button.primary", {}, "Sign up"))),
      h("p.failure", { role: "alert" }, this.#failure),
      row(actionButton("I am a player already", askForSecret, { class: "plain" })),
    );
  }
}

/** @type {(secret: string, title: string, text: string) => Promise<void>} */
export async function showLink(secret, title, text) {
  const url = new URL(`#/signin?${new URLSearchParams({ secret })}`, location.href).href;
  const props = { type: "text", readonly: true, "aria-label": "Sign-in link", onfocus: selectAll };
  const body = [h("p", {}, text), h("input", { ...props, value: url })];
  if (await ask(title, body, { yes: "Copy", no: "Close" })) copy(url, "Link");
}

export function linkForDevice() {
  const title = "Sign another device in";
  const text = "Whoever opens this link is you. Keep it, too: there is no other way back in.";
  return button(title, () => showLink(kept().secret ?? "", title, text));
}

async function confirmSignOut() {
  const text = h("p", {}, `This browser will forget your secret. ${LAST_COPY}`);
  if (await ask("Sign out?", [text], { yes: "Sign out", no: "Cancel" })) signOut();
  redraw();
}

async function replaceSecret() {
  const text = h("p", {}, "Your other devices are signed out, and your old link stops working.");
  if (!(await ask("Replace your secret?", [text], { yes: "Replace", no: "Cancel" }))) return;
  const secret = draftSecret(`replace ${kept().secret}`);
  // If the answer is lost with the connection, the old secret is refused and the new one works.
  await link.request("player.secret", { secret }).catch((error) => {
    if (!(error instanceof Refusal && error.resent)) throw error;
  });
  await signIn(secret);
  remember("draft secret", {});
  toast("Your secret is replaced. Keep the new link.");
}

async function deletePlayer() {
  const text = "Your games in play are resigned. Past ones stay, with no name on them.";
  const input = h("input", {
    type: "text",
    name: "name",
    "aria-label": "Your name",
    required: true,
  });
  const body = [h("p", {}, `${text} Type your name to go ahead.`), input];
  const form = await ask("Delete your player?", body, { yes: "Delete", no: "Cancel" });
  if (!form) return;
  await link.request("player.delete", { player: String(form.get("name")).trim() });
  signOut();
  location.hash = "#/club";
}

export const accountCard = () =>
  card(
    h("h2", {}, "Your account"),
    h(
      "div.row.actions",
      {},
      linkForDevice(),
      button("Sign out", confirmSignOut),
      actionButton("Replace secret", replaceSecret),
      actionButton("Delete player", deletePlayer),
    ),
  );

/** The screen that the link opens. */
export class SignIn {
  #failure = "";

  title = () => "Sign in";

  /** @param {URLSearchParams} query */
  async enter(query) {
    const secret = query.get("secret");
    history.replaceState(null, "", "#/signin"); // so that Back and bookmarks do not have it
    try {
      const goesAhead = secret && (secret === kept().secret || (await mayReplacePlayer()));
      const name = goesAhead ? await signIn(secret) : me();
      if (location.hash === "#/signin") location.replace(name ? playerAddress(name) : "#/club");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#failure = `${error.message} The link may be cut short, or out of date.`;
      redraw();
    }
  }

  leave() {}

  /** @returns {Child[]} */
  render() {
    const failed = [note(this.#failure), row(linkButton("To the club", "#/club"))];
    return page(
      card(
        h("h1", {}, this.#failure ? "Not signed in" : "Signing in…"),
        this.#failure ? failed : [],
      ),
    );
  }
}

/** Anyone can send a link, and it must not cost this browser its own player unasked. */
async function mayReplacePlayer() {
  if (!me()) return true;
  const text = h("p", {}, "This browser will forget ", h("bdi", {}, me()), `. ${LAST_COPY}`);
  return !!(await ask("Sign in with this link?", [text], { yes: "Sign in", no: "Cancel" }));
}
