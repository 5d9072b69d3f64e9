// What a player means to do. A game can move on while a request is on its way, and a request can
// succeed with its answer lost, so each intent can tell from a later state which has happened.

import { moverOf } from "../gomoku/position.js";
import { OFFERS } from "./words.js";

/**
 * @typedef {object} Intent
 * @property {string} what such as "your move h8"
 * @property {Exclude<keyof Ops & `game.${string}`, "game.new" | "game.list" | "game.hint">} op
 * @property {object} fields
 * @property {(state: Game) => boolean} done once it is sent: the state shows that it has happened
 * @property {(state: Game) => boolean} applies it would still mean what the player meant
 * @property {Point[]} [stones] only if it takes our turn: those that it places
 * @property {boolean} [once] not to be repeated if it may have arrived and been answered already
 * @property {boolean} [atOnce] goes ahead of the others, whatever the revision
 */

/** @type {(state: Game, moves: Point[]) => boolean} */
const beginsWith = (state, moves) => moves.every((move, index) => state.moves[index] === move);

/** @type {(a: Game, b: Game) => boolean} */
export const sameTurn = (a, b) =>
  String([a.moves, a.turn, a.you, a.choices?.length]) ===
  String([b.moves, b.turn, b.you, b.choices?.length]);

/**
 * Any way to take our turn in `before`.
 * @type {(before: Game, what: string, op: Intent["op"], fields: object, stones?: Point[]) => Intent}
 */
export const turn = (before, what, op, fields, stones = []) => ({
  what,
  op,
  fields,
  stones,
  applies: (state) => sameTurn(state, before),
  done: (state) =>
    stones.length > 0
      ? beginsWith(state, [...before.moves, ...stones])
      : !sameTurn(state, before) && state.reason !== "time" && state.reason !== "resign",
});

/**
 * The index of our last move among `moves`, or -1 if there is none that can be taken back.
 * @type {(state: Game, moves: Point[]) => number}
 */
export function lastOwnMove(state, moves) {
  const last = moves.length - (moverOf(state, moves.length - 1) === state.you ? 1 : 2);
  return !state.step && last >= (state.given_moves ?? 0) ? last : -1;
}

/**
 * @param {Game} before
 * @param {OfferKind} kind
 * @param {Point[]} moves as the player saw them, with any that is on its way
 * @returns {Intent}
 */
export function offer(before, kind, moves) {
  const ours = moves.slice(0, lastOwnMove(before, moves) + 1);
  /** @type {(state: Game) => boolean} */
  const agreed = {
    draw: (/** @type {Game} */ state) => state.reason === "agreed",
    undo: (/** @type {Game} */ state) => !beginsWith(state, ours),
    rematch: (/** @type {Game} */ state) => state.status === "playing",
  }[kind];
  return {
    what: `your offer of ${OFFERS[kind]}`,
    op: "game.offer",
    fields: { kind },
    once: true,
    done: (state) => (state.offer?.kind === kind && state.offer.by === state.you) || agreed(state),
    applies: (state) => state.status === before.status && !agreed(state),
  };
}

/** @type {(before: Game, standing: NonNullable<Game["offer"]>, accept: boolean) => Intent} */
export function answer(before, { kind, by }, accept) {
  /** @param {Game} state */
  const stands = (state) =>
    state.offer?.kind === kind &&
    state.offer.by === by &&
    (kind === "draw" || sameTurn(state, before));
  /** @type {(state: Game) => boolean} */
  const agreed = {
    draw: (/** @type {Game} */ state) => state.reason === "agreed",
    undo: (/** @type {Game} */ state) => !beginsWith(state, before.moves),
    rematch: (/** @type {Game} */ state) => state.status === "playing",
  }[kind];
  const verb = accept ? "acceptance" : by === before.you ? "withdrawal" : "refusal";
  return {
    what: `your ${verb} of ${OFFERS[kind]}`,
    op: "game.answer",
    fields: { accept },
    applies: stands,
    done: (state) => (accept ? agreed(state) : !stands(state) && !agreed(state)),
  };
}

/** @type {(before: Game) => Intent} */
export const undo = (before) => ({
  what: "your undo",
  op: "game.undo",
  fields: {},
  applies: (state) => sameTurn(state, before),
  done: (state) =>
    !beginsWith(state, before.moves) || (before.status === "over" && state.status !== "over"),
});

/** @type {() => Intent} */
export const resign = () => ({
  what: "your resignation",
  op: "game.resign",
  fields: {},
  atOnce: true,
  applies: (state) => state.status !== "over",
  done: (state) => state.reason === "resign" && state.winner !== state.you,
});

/**
 * Unlike a resignation, it must not reach a game that the friend has joined meanwhile.
 * @type {() => Intent}
 */
export const callOff = () => ({
  what: "calling the game off",
  op: "game.resign",
  fields: {},
  applies: (state) => state.status === "waiting",
  done: (state) => state.status === "over" && !state.winner,
});
