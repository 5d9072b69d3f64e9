// What an opening asks of its player. All of it comes from the state's `step`, never from a name.

import { button, note, primary, row } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { counted, range } from "../lib/format.js";
import { resumeAtBoard } from "../lib/input.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Session } from "./session.js" */

/** @type {(step: Step) => string} */
export function stepHeadline(step) {
  if (step.color) return "Pick a colour";
  if (step.fifths) return `Offer ${counted(step.fifths, "fifth move")}`;
  if (step.fifth) return "Pick the fifth move";
  return step.moves?.length === 1 ? `Place a ${step.moves[0].color} stone` : "You open";
}

/** @type {(stone: DueStone) => string} */
function whereItGoes({ inside, outside }) {
  if (outside) return ` outside ${outside.join("–")}`;
  if (!inside) return "";
  return inside[0] === inside[1] ? ` on ${inside[0]}` : ` inside ${inside.join("–")}`;
}

/** @type {(stone: DueStone) => string} */
export const dueStone = (stone) => stone.color + whereItGoes(stone);

/** @type {(session: Session, state: Game, step: Step) => string} */
function instruction(session, { declared, moves }, step) {
  const stones = step.moves?.slice(session.placed.length) ?? [];
  const marks = counted(session.pointsLeft, "more fifth move");
  const place = `${counted(stones.length, "more stone")}: ${stones.map(dueStone).join(", ")}`;
  if (step.fifths && session.pointsLeft === 0) return "Pick a mark again to remove it.";
  if (step.color) {
    const offer = declared ? `Black offers ${counted(declared, "fifth move")} next.` : "";
    const next = offer || `${moves.length % 2 ? "White" : "Black"} moves next.`;
    if (step.moves) return `${next} Or place ${place}, and let your opponent pick.`;
    return step.fifths ? `${next} Or keep black and mark ${marks} for your opponent.` : next;
  }
  if (step.fifth) return "The one that you pick stays, and you answer it.";
  if (step.fifths) return `Mark ${marks}, no two symmetric. Your opponent picks one.`;
  if (stones.length === 0) return "How many fifth moves must black offer?";
  const swap = step.swap_follows ? " Keep it even, for your opponent picks a colour." : "";
  return `Place ${place}.${swap}`;
}

/** @type {(session: Session, step: Step) => Child[]} */
function controls(session, { color, count, fifths }) {
  const ready = session.pointsLeft === 0;
  /** @type {(action: () => unknown) => () => void} */
  const then = (action) => () => {
    action();
    resumeAtBoard();
  };
  /** @param {Color} taken */
  const take = (taken) =>
    button(
      `Take ${taken}`,
      then(() => session.takeTurn(`your choice of ${taken}`, "game.choose", { color: taken })),
    );
  /** @param {number} number */
  const declare = (number) =>
    button(
      `${number}`,
      then(() => session.sendStones(number)),
    );
  const counts = { role: "group", "aria-label": "Number of fifth moves" };
  const offer = !!fifths && primary("Offer", ready && then(() => session.sendOffer()));
  return [
    count && ready && h("div.counts", counts, range(count.min, count.max).map(declare)),
    (color || offer) && row(color?.map(take), offer),
  ];
}

/** @type {(session: Session, state: Game, step: Step) => Child[]} */
export function duringOpening(session, state, step) {
  if (!session.isOurTurn) return [note(`You hold ${state.you} for now.`)];
  return [note(instruction(session, state, step)), ...controls(session, step)];
}

/**
 * The zone of our next stone, and the fifth moves that are being marked or are on offer.
 * @type {(session: Session, state: Game) => Partial<import("../gomoku/board.js").Scene>}
 */
export function openingScene(session, { step }) {
  const picked = session.moves.length > (session.state?.moves.length ?? 0);
  return {
    zone: session.isOurTurn ? step?.moves?.[session.placed.length] : undefined,
    fifths: picked ? [] : (step?.fifth ?? session.marked),
  };
}
