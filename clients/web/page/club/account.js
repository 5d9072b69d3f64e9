// The player that this browser is signed in as, and its open challenges. Unlike the club's screens,
// this is part of every visit.

import { redraw } from "../lib/dom.js";
import { link } from "../lib/link.js";
import { addCaller, report } from "../lib/notices.js";
import { recall, remember } from "../lib/storage.js";
import { dropPlayersGames, sessionOf } from "../play/games.js";
import { terms } from "../play/words.js";

/**
 * A secret that the server refuses is kept, since this may be the only copy and the wrong server.
 * @typedef {{name?: string, secret?: string, refused?: string}} Kept
 */

const SIGNED_OUT = {
  barred: "The admin has barred it.",
  deleted: "It has been deleted.",
};

/** @returns {Kept} */
export const kept = () => recall("player", {});

/** The player's name, unless this is a guest. */
export const me = () => (kept().refused ? undefined : kept().name);

/** @type {Map<string, Challenge>} */
export const challenges = new Map();

/** @param {string} name */
export const playerAddress = (name) => `#/player/${encodeURIComponent(name)}`;

/** @param {Login} login */
function takeUp(login) {
  challenges.clear();
  for (const challenge of login.challenges) challenges.set(challenge.challenge, challenge);
  for (const state of login.games) sessionOf(state.game).accept(state);
}

/** @param {string} secret */
export async function signIn(secret) {
  const login = await link.request("player.login", { secret });
  if (login.player !== kept().name) dropPlayersGames();
  remember("player", { name: login.player, secret });
  takeUp(login);
  return login.player;
}

/** Forgets the secret. */
export function signOut() {
  remember("player", {});
  challenges.clear();
  dropPlayersGames();
  link.reconnect();
}

/** @param {string} why */
function refused(why) {
  if (!me()) return;
  report(`You are no longer signed in as ${me()}. ${why}`);
  remember("player", { ...kept(), refused: why });
  challenges.clear();
}

/** @param {Challenge} challenge */
export function noteChallenge(challenge) {
  const { status, from, to, reason } = challenge;
  if (status === "open") challenges.set(challenge.challenge, challenge);
  else challenges.delete(challenge.challenge);
  if (status === "declined" && from === me())
    report(`${to} has declined your challenge${reason ? `: ${reason}` : "."}`);
  redraw();
}

/** Whether going to a game that has begun would interrupt nothing. A notice calls the rest. */
function isIdle() {
  const [, screen = "", name] = location.hash.split(/[/?]/);
  if (screen === "game") return sessionOf(name).state?.status === "over";
  return (
    ["", "club", "challenge", "player", "leaderboard", "tournament"].includes(screen) &&
    !location.hash.includes("projector")
  );
}

/** @param {Game} state */
function onGameStart(state) {
  sessionOf(state.game).accept(state);
  if (isIdle()) location.hash = `#/game/${state.game}`;
}

const challengeCalls = () =>
  [...challenges.values()]
    .filter(({ to }) => to === me() && !location.hash.startsWith("#/club"))
    .map((challenge) => ({
      key: challenge.challenge,
      title: "A challenge",
      text: `${challenge.from} challenges you: ${terms(challenge)}.`,
      href: "#/club",
    }));

/** @param {StorageEvent} event */
function onOtherTab({ key }) {
  if (key !== "player") return;
  challenges.clear();
  link.reconnect();
}

export function followAccount() {
  link.secret = () => (kept().refused ? undefined : kept().secret);
  link.on("signed_in", takeUp);
  link.on("turned_away", ({ message }) => refused(message));
  link.on("signed_out", ({ reason }) => {
    // Another tab may have replaced the secret, and be about to keep the new one.
    if (reason === "secret") setTimeout(() => link.reconnect(), 1000);
    else refused(SIGNED_OUT[reason]);
  });
  link.on("challenge", noteChallenge);
  link.on("game_start", onGameStart);
  addCaller(challengeCalls);
  addEventListener("storage", onOtherTab);
}
