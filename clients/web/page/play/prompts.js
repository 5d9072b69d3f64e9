// What a game has to say to its player just now, and what they can do about it.

import { chances, other, outcome, stonesOf } from "../gomoku/position.js";
import { button, note, primary, row } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { capital, counted } from "../lib/format.js";
import { ask, copy, selectAll } from "../lib/notices.js";
import { studyAddress } from "../study/address.js";
import { nameField } from "./setup.js";
import { playerName } from "./words.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Session } from "./session.js" */

const OFFERS = { draw: "a draw", undo: "a takeback", rematch: "a rematch" };

/** @type {(session: Session, state: Game) => string} */
export function headline({ turn, isOurTurn }, state) {
  const { status, you, winner, phase, players } = state;
  if (status === "waiting") return you ? "Waiting for your opponent" : "A seat is free";
  if (!turn) {
    if (!players.black || !players.white) return "Called off";
    return !winner ? "Draw" : !you ? "Game over" : winner === you ? "You won" : "You lost";
  }
  if (isOurTurn) return !phase ? "Your turn" : phase === "place" ? "You open" : "Pick a colour";
  if (players[turn]?.ai) return "Thinking…";
  return phase ? "Swap2 opening" : `${capital(turn)} to move`;
}

/** @type {(game: string, query?: string) => string} */
const linkTo = (game, query = "") => new URL(`#/game/${game}${query}`, location.href).href;

/** @type {(session: Session, state: Game, invite: string | undefined) => Child[]} */
function whileWaiting(session, state, invite) {
  if (state.you) {
    const url = linkTo(state.game, `?invite=${session.seat?.invite}`);
    const props = { type: "text", readonly: true, "aria-label": "Invitation", onfocus: selectAll };
    return [
      note("Send this link. The first to accept it plays you."),
      row(
        h("input", { ...props, value: url }),
        primary("Copy", () => copy(url, "Invitation")),
      ),
    ];
  }
  if (!invite && !state.public) return [note("The game starts when the invited player joins.")];
  const color = state.players.black ? "white" : "black";
  const label = state.opening ? "Join" : `Join as ${color}`;
  return [nameField(), row(primary(label, () => session.join(invite)))];
}

/** @type {(session: Session, state: Game) => Child[]} */
function duringSwap2(session, { phase }) {
  if (!session.isOurTurn) return [note("One side places stones, and the other picks a colour.")];
  const more = counted(session.stonesLeft, "more stone");
  if (phase === "place")
    return [
      note(`Place ${more}: black, white, black. Keep it even, for your opponent picks a colour.`),
    ];
  return [
    note(
      "White moves next.",
      phase === "choose_or_place" && ` Or place ${more}, and let your opponent pick.`,
    ),
    row(
      button("Take black", () => session.takeColor("black")),
      button("Take white", () => session.takeColor("white")),
    ),
  ];
}

/** @type {(session: Session, state: Game) => Child[]} */
function aboutOffer(session, { offer, you }) {
  if (!offer || !you) return [];
  /** @param {boolean} accept */
  const answer = (accept) => () => session.act("game.answer", { accept });
  const what = OFFERS[offer.kind];
  const parts =
    offer.by === you
      ? [h("p", {}, `You proposed ${what}.`), row(button("Withdraw", answer(false)))]
      : [
          h("p", { role: "alert" }, `Your opponent proposes ${what}.`),
          row(primary("Accept", answer(true)), button("Decline", answer(false))),
        ];
  return [h("div.offer", {}, parts)];
}

/** @type {(session: Session, state: Game, invite: string | undefined) => Child[]} */
export function prompt(session, state, invite) {
  const { hint } = session;
  if (state.status === "waiting") return whileWaiting(session, state, invite);
  if (state.phase) return [...duringSwap2(session, state), ...aboutOffer(session, state)];
  const played = state.players.black && state.players.white;
  const forbids = session.isOurTurn && state.forbidden.length > 0;
  return [
    note(
      state.status === "over" && played && `${outcome(state)}.`,
      hint && `Try ${hint.move}: ${hint.win_in ? "it " : "your chances are "}${chances(hint)}. `,
      forbids && "Crosses mark the points forbidden to black. ",
      state.status === "playing" &&
        !hint &&
        !forbids &&
        (state.you ? `You play ${state.you}.` : "You are watching."),
    ),
    ...aboutOffer(session, state),
  ];
}

/** @param {Session} session */
async function resign(session) {
  // With no `rev`, since it must hold whatever the computer plays meanwhile.
  if (await ask("Resign this game?", [], { yes: "Resign", no: "Play on" }))
    await session.act("game.resign", { rev: undefined });
}

/** @type {(state: Game, review: boolean) => Child} */
function studyLink(state, review) {
  const names = { black: playerName(state, "black"), white: playerName(state, "white") };
  const href = studyAddress(state, names) + (review ? "&review=1" : "");
  return h("a.button", { href }, review ? "Review" : "Study");
}

/** @type {(...buttons: (Child | Child[])[]) => Child} */
const actionRow = (...buttons) => h("div.row.actions", {}, ...buttons);

/** @type {(session: Session, state: Game) => Child} */
export function actions(session, state) {
  const { status, you, opponent, offer, phase, players } = state;
  const over = status === "over";
  const study = state.moves.length > 0 && studyLink(state, over);
  const newGame = h("a.button", { href: "#/" }, "New game");
  if (!you) return actionRow(study, newGame);
  if (status === "waiting")
    return actionRow(button("Call it off", () => session.act("game.resign", {})));

  const ownMoves = state.moves.length - (state.first === you ? 0 : 1);
  const canUndo = ownMoves > 0 && !phase;
  const undo = () => session.act("game.undo", {});
  if (over) {
    const rival = players[other(you)];
    const rematch = primary("Rematch", rival && !rival.left && !offer && (() => session.rematch()));
    return actionRow(rematch, study, opponent === "ai" && button("Undo", canUndo && undo), newGame);
  }

  const ours = session.isOurTurn && !phase;
  const stuck = stonesOf(state).size + state.forbidden.length === state.width * state.height;
  /** @param {OfferKind} kind */
  const propose = (kind) => !offer && (() => session.act("game.offer", { kind }));
  return actionRow(
    opponent === "ai"
      ? [button("Hint", ours && (() => session.askHint())), button("Undo", ours && canUndo && undo)]
      : [button("Takeback", canUndo && propose("undo")), button("Offer draw", propose("draw"))],
    button("Resign", () => resign(session)),
    ours && stuck && primary("Pass", () => session.place("pass")),
    opponent === "ai" && study,
  );
}

/** @param {Game} state */
export const shareButton = ({ game }) =>
  button("Copy link to watch", () => copy(linkTo(game), "Link"), { class: "plain" });
