// The club's first screen: you, the open challenges, the tournaments, and who is online.

import { card, linkButton, note, row } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { capital, counted } from "../lib/format.js";
import { isRefusal, link } from "../lib/link.js";
import { setup } from "../play/setup.js";
import { terms } from "../play/words.js";
import { challenges, me, noteChallenge, playerAddress } from "./account.js";
import { adminCard, isAdmin } from "./admin.js";
import { challengeAddress } from "./forms.js";
import { actionButton, ClubScreen, columns, page, playerLink, ratingText } from "./screen.js";
import { linkForDevice, SignUpCard } from "./signing.js";
import { stage, tournamentAddress } from "./standings.js";

/** @import { Child } from "../lib/dom.js" */

const MOST_ONLINE = 200;
const TOURNAMENTS = 10;

/** @type {(challenge: Challenge, request: () => Promise<unknown>) => () => Promise<void>} */
const settle = (challenge, request) => async () => {
  try {
    await request();
    challenges.delete(challenge.challenge);
  } catch (error) {
    if (isRefusal(error, "not_found")) noteChallenge({ ...challenge, status: "lapsed" });
    throw error;
  }
};

/** @param {Challenge} offer */
function challengeEntry(offer) {
  const { challenge, from, to, bot, rating, color } = offer;
  /** @type {(label: string, request: () => Promise<unknown>, look?: string) => Child} */
  const act = (label, request, look) =>
    actionButton(label, settle(offer, request), { key: `${label} ${challenge}`, class: look });
  /** @param {boolean} accept */
  const answer = (accept) => () => link.request("challenge.answer", { challenge, accept });
  const isOwn = from === me();
  const side =
    color !== "random" && ` · you start as ${isOwn === (color === "black") ? "black" : "white"}`;
  const who = isOwn
    ? ["Waiting for ", to ? playerLink(to) : "anyone"]
    : [playerLink(from, bot), ` ${rating}`, !to && " · open to all"];
  return h(
    "li",
    { key: challenge },
    h("div", {}, h("p", {}, who), h("small", {}, terms(offer), side)),
    isOwn && act("Cancel", () => link.request("challenge.cancel", { challenge })),
    !isOwn && act("Accept", answer(true), "primary"),
    !isOwn && to && act("Decline", answer(false)),
  );
}

/** @param {RatedPlayer} player */
const onlineEntry = (player) =>
  h(
    "li",
    { key: player.player },
    h("p", {}, playerLink(player.player, player.bot && !player.level)),
    h("span.rating", {}, ratingText(player)),
    me() &&
      (player.player === me()
        ? h("small.you", {}, "you")
        : linkButton("Challenge", challengeAddress(player.player), {
            "aria-label": `Challenge ${player.player}`,
          })),
  );

/** @param {TournamentSummary} summary */
const tournamentEntry = (summary) =>
  h(
    "li",
    { key: summary.tournament },
    h(
      "a",
      { href: tournamentAddress(summary.tournament) },
      h(
        "span",
        {},
        h("b", {}, summary.name),
        h("small", {}, `${counted(summary.entrants, "entrant")} · ${terms(summary)}`),
      ),
      h("em", { class: summary.status === "open" && "calling" }, stage(summary)),
    ),
  );

export class Hall extends ClubScreen {
  #signUp = new SignUpCard();
  #signUpIsOpen = true;
  /** @type {RatedPlayer[]} */
  #online = [];
  #moreOnline = false;
  /** @type {TournamentSummary[]} */
  #tournaments = [];
  #limit = TOURNAMENTS;
  #moreTournaments = false;

  title = () => "Club";

  enter() {
    super.enter();
    this.on("online", () => this.loadSoon());
    this.on("tournament_status", () => this.loadSoon());
  }

  leave() {
    super.leave();
    link.request("club.unwatch", {}).catch(() => {});
  }

  async fetch() {
    const [{ signup }, online, listed] = await Promise.all([
      link.request("club.watch", {}),
      link.request("player.list", { online: true, rule: setup().rule, limit: MOST_ONLINE }),
      link.request("tournament.list", { limit: this.#limit }),
    ]);
    return () => {
      this.#signUpIsOpen = signup;
      [this.#online, this.#moreOnline] = [online.players, online.more];
      [this.#tournaments, this.#moreTournaments] = [listed.tournaments, listed.more];
    };
  }

  #renderChallenges() {
    const list = [...challenges.values()].sort((a, b) => Number(!a.to) - Number(!b.to));
    return card(
      h("h2", {}, "Challenges"),
      h(
        "div",
        { "aria-live": "polite" },
        list.length > 0 ? h("ul.people", {}, list.map(challengeEntry)) : note("None is open."),
      ),
      row(linkButton("Challenge anyone", challengeAddress())),
    );
  }

  #renderTournaments() {
    const showOlder = () => {
      this.#limit = Math.min(200, this.#limit * 3);
      return this.load();
    };
    return card(
      h("h2", {}, "Tournaments"),
      this.#tournaments.length > 0
        ? h("ul.games", {}, this.#tournaments.map(tournamentEntry))
        : note("There has been none yet."),
      row(
        this.#moreTournaments && this.#limit < 200 && actionButton("Show older", showOlder),
        (me() || isAdmin()) && linkButton("Organise one", "#/organise"),
      ),
    );
  }

  #renderOnline() {
    const people = this.#online.filter(({ level }) => !level);
    const levels = this.#online.filter(({ level }) => level).reverse();
    return [
      card(
        h(
          "div.row.spread",
          {},
          h("h2", {}, `Online · ${capital(setup().rule)} ratings`),
          linkButton("Leaderboard", "#/leaderboard", { class: "plain" }),
        ),
        people.length > 0 ? h("ul.people", {}, people.map(onlineEntry)) : note("Nobody is here."),
        this.#moreOnline && note(`These are the best ${MOST_ONLINE}.`),
      ),
      levels.length > 0 &&
        card(h("h2", {}, "The levels, always here"), h("ul.people", {}, levels.map(onlineEntry))),
    ];
  }

  render() {
    const name = me();
    const you = name
      ? card(
          h("h1", {}, h("bdi", {}, name)),
          h("div.row.actions", {}, linkButton("Your page", playerAddress(name)), linkForDevice()),
        )
      : this.#signUp.render(this.#signUpIsOpen);
    return page(
      this.failure && card(h("p.failure", {}, this.failure)),
      columns(
        [
          you,
          name && this.#renderChallenges(),
          this.#renderTournaments(),
          adminCard(this.#signUpIsOpen, () => this.load()),
        ],
        this.#renderOnline(),
      ),
    );
  }
}
