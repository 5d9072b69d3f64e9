// The forms for a challenge and for a tournament. Their board, rule, opening and clock are those of
// the form for a new game.

import { addressOf } from "../lib/address.js";
import {
  card,
  checkbox,
  choice,
  field,
  linkButton,
  note,
  onInput,
  row,
  select,
} from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { range } from "../lib/format.js";
import { link } from "../lib/link.js";
import { recall, remember } from "../lib/storage.js";
import { newToken } from "../play/seats.js";
import { termsFields, termsRequest } from "../play/setup.js";
import { me, noteChallenge } from "./account.js";
import { isAdmin } from "./admin.js";
import { actionButton, page } from "./screen.js";
import { tournamentAddress } from "./standings.js";

/** @import { Child } from "../lib/dom.js" */

/** @param {string} [to] */
export const challengeAddress = (to) => addressOf("challenge", { to });

const isRated = () => recall("rated", true);

/** @type {(title: Child[], fields: Child[], send: Child, byAdmin?: boolean) => Child[]} */
function formPage(title, fields, send, byAdmin) {
  const rated = checkbox("Rated: no hints or takebacks", isRated(), (on) => remember("rated", on));
  const body =
    me() || byAdmin
      ? [h("div.form", {}, fields, termsFields(), rated), row(linkButton("Cancel", "#/club"), send)]
      : [note("That is for players."), row(linkButton("Sign up or in", "#/club"))];
  return page(h("div.panel.narrow", {}, card(h("h1", {}, title), body)));
}

export class ChallengeForm {
  /** @type {string | undefined} */
  #to;
  /** @type {NewGame["color"]} */
  #color = "random";
  #public = false;

  title = () => "Challenge";

  /** @param {URLSearchParams} query */
  enter(query) {
    this.#to = query.get("to") ?? undefined;
  }

  leave() {}

  get #isRatedLevel() {
    return isRated() && /^level-\d+$/.test(this.#to ?? "");
  }

  async #send() {
    const challenge = await link.request("challenge.new", {
      ...termsRequest(),
      ...(this.#isRatedLevel && { opening: "balanced" }),
      ...{ to: this.#to, color: this.#color, public: this.#public, rated: isRated() },
    });
    noteChallenge(challenge);
    if (location.hash.startsWith("#/challenge"))
      location.replace(challenge.game ? `#/game/${challenge.game}` : "#/club");
  }

  render() {
    /** @type {[NewGame["color"], string][]} */
    const colors = [
      ["black", "Black"],
      ["random", "Random"],
      ["white", "White"],
    ];
    return formPage(
      ["Challenge ", this.#to ? h("bdi", {}, this.#to) : "anyone"],
      [
        field(
          "Colour",
          choice("Colour", colors, this.#color, (color) => (this.#color = color)),
        ),
        checkbox("Public: anyone may watch", this.#public, (on) => (this.#public = on)),
        this.#isRatedLevel && note("A rated game against a level has the balanced opening."),
      ],
      actionButton("Send challenge", () => this.#send(), { class: "primary" }),
    );
  }
}

const usualName = () => (me() ? `${me()}'s tournament` : "Club tournament");

export class TournamentForm {
  #form = {
    name: "",
    format: /** @type {TournamentSummary["format"]} */ ("swiss"),
    rounds: 0,
    games: 1,
    manual: false,
  };
  /** @type {Set<number>} */
  #levels = new Set();

  title = () => "New tournament";

  enter() {}

  leave() {}

  async #send() {
    const { name, format, rounds } = this.#form;
    const { tournament } = await link.request("tournament.new", {
      ...termsRequest(),
      ...this.#form,
      name: name.trim() || usualName(),
      rounds: (format === "swiss" && rounds) || undefined,
      levels: this.#levels.size > 0 ? [...this.#levels] : undefined,
      rated: isRated(),
      retry_key: newToken(),
    });
    location.replace(tournamentAddress(tournament));
  }

  render() {
    const form = this.#form;
    const name = h("input", {
      type: "text",
      "aria-label": "Tournament's name",
      placeholder: usualName(),
      maxlength: 80,
      value: form.name,
      oninput: onInput((input) => (form.name = input.value)),
    });
    /** @type {[typeof form.format, string][]} */
    const formats = [
      ["swiss", "Swiss"],
      ["round-robin", "Round robin"],
    ];
    /** @type {[number, string][]} */
    const rounds = range(0, 15).map((count) => [count, count ? `${count}` : "To suit the field"]);
    /** @type {[number, string][]} */
    const games = [
      [1, "One game"],
      [2, "Two, one each way"],
    ];
    const levels = range(1, 10).map((level) =>
      checkbox(`${level}`, this.#levels.has(level), (on) =>
        on ? this.#levels.add(level) : this.#levels.delete(level),
      ),
    );
    return formPage(
      ["New tournament"],
      [
        field("Name", name),
        field(
          "Format",
          choice("Format", formats, form.format, (to) => (form.format = to)),
        ),
        form.format === "swiss" &&
          field(
            "Rounds",
            select("Rounds", rounds, form.rounds, (to) => (form.rounds = to)),
          ),
        field(
          "Pairing",
          choice("Pairing", games, form.games, (to) => (form.games = to)),
        ),
        field(
          "Levels",
          h("div.levels", { role: "group", "aria-label": "Levels that play" }, levels),
        ),
        checkbox("Each round waits for me to start it", form.manual, (on) => (form.manual = on)),
      ],
      actionButton("Announce", () => this.#send(), { class: "primary" }),
      isAdmin(),
    );
  }
}
