// A player's page: ratings, their graph, and past games.

import { RULE_CHOICES } from "../gomoku/position.js";
import { card, choice, linkButton, note, row } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { link } from "../lib/link.js";
import { me } from "./account.js";
import { entryList } from "./entries.js";
import { challengeAddress } from "./forms.js";
import { ratingGraph } from "./graph.js";
import { actionButton, ClubScreen, columns, page, ratingText } from "./screen.js";
import { accountCard } from "./signing.js";

const PAGE = 20;

export class PlayerPage extends ClubScreen {
  /** @type {Profile | null} */
  #profile = null;
  /**
   * Until one is picked, the one that the player has played most.
   * @type {Rule | undefined}
   */
  #rule;
  /** @type {RatingPoint[]} */
  #history = [];
  /** @type {EntrySummary[]} */
  #entries = [];
  #more = false;

  /** @param {string} name as the address spells it */
  constructor(name) {
    super();
    this.name = new URLSearchParams(`name=${name.replaceAll("+", "%2B")}`).get("name") || me();
  }

  title = () => this.#profile?.player ?? "Player";

  async fetch() {
    const player = this.name;
    const profile = await link.request("player.get", { player });
    const rules = RULE_CHOICES.map(([rule]) => rule);
    const rule =
      this.#rule ?? rules.sort((a, b) => profile.ratings[b].games - profile.ratings[a].games)[0];
    const [{ history }, listed] = await Promise.all([
      link.request("player.history", { player, rule }),
      this.#entries.length <= PAGE && link.request("archive.list", { player, limit: PAGE }),
    ]);
    return () => {
      [this.#profile, this.#rule, this.#history] = [profile, rule, history];
      if (listed) [this.#entries, this.#more] = [listed.entries, listed.more];
    };
  }

  async #showOlder() {
    const after = this.#entries.at(-1)?.entry;
    const listed = await link.request("archive.list", { player: this.name, limit: PAGE, after });
    [this.#entries, this.#more] = [[...this.#entries, ...listed.entries], listed.more];
  }

  /** @type {(profile: Profile, rule: Rule) => import("../lib/dom.js").Child} */
  #renderRating({ ratings, level }, rule) {
    const rating = ratings[rule];
    const about = level
      ? "A level's rating is fixed, and anchors everyone else's."
      : `± ${rating.deviation} · ${counted(rating.games, "rated game")}${rating.provisional ? " · provisional" : ""}`;
    return card(
      choice("Rule", RULE_CHOICES, rule, (to) => {
        [this.#rule, this.#history] = [to, []];
        this.load();
      }),
      h("p.figure", {}, h("b", {}, ratingText(rating)), about),
      !level && this.#history.length > 0 && ratingGraph(this.#history),
    );
  }

  render() {
    const [profile, rule] = [this.#profile, this.#rule];
    if (!profile || !rule || this.failure) return this.renderAbsence();
    const { player, bot, level, online, barred } = profile;
    const isOwn = player === me();
    const facts = [
      isOwn && "You",
      level ? "One of the server's levels" : bot && "A bot",
      barred ? "Barred" : online ? "Online" : "Away",
    ];
    const heading = card(
      h(
        "div.row.spread",
        {},
        h("div", {}, h("h1", {}, h("bdi", {}, player)), note(facts.filter(Boolean).join(" · "))),
        me() &&
          !isOwn &&
          !barred &&
          linkButton("Challenge", challengeAddress(player), { class: "primary" }),
      ),
    );
    const games = card(
      h("h2", {}, "Past games"),
      this.#entries.length > 0 ? entryList(this.#entries, player) : note("None to show yet."),
      this.#more && row(actionButton("Show older", () => this.#showOlder())),
    );
    return page(
      columns([heading, this.#renderRating(profile, rule), isOwn && accountCard()], [games]),
    );
  }
}
