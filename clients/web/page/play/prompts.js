// What a game has to say to its player just now, and what they can do about it.

import { searchProgress } from "../classic/progress.js";
import { chances, other, outcome, stonesOf } from "../gomoku/position.js";
import { button, linkButton, note, primary, row } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { resumeAtBoard } from "../lib/input.js";
import { ask, copy, selectAll } from "../lib/notices.js";
import { statedResult, studyAddress } from "../study/address.js";
import { isStarting, startGame } from "./games.js";
import * as intents from "./intents.js";
import { duringOpening, stepHeadline } from "./opening.js";
import { seatAt } from "./seats.js";
import { nameField } from "./setup.js";
import { OFFERS, OPENINGS, playerName, wasCalledOff } from "./words.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Session } from "./session.js" */

/** @type {(session: Session, state: Game) => string} */
export function headline({ turn, isOurTurn, outbox }, state) {
  const { status, you, winner, step, players } = state;
  if (outbox.overdue.length > 0) return "Not confirmed yet";
  if (status === "waiting") return you ? "Waiting for your opponent" : "A seat is free";
  if (!turn) {
    if (wasCalledOff(state)) return "Called off";
    if (state.reason === "aborted") return "Aborted";
    return !winner ? "Draw" : !you ? "Game over" : winner === you ? "You won" : "You lost";
  }
  if (isOurTurn) return step ? stepHeadline(step) : "Your turn";
  if (players[turn]?.ai) return "Thinking…";
  return `${capital(turn)} to ${step && !step.moves ? "choose" : "move"}`;
}

/** @type {(game: string, query?: string) => string} */
const linkTo = (game, query = "") => new URL(`#/game/${game}${query}`, location.href).href;

/** @type {(session: Session, state: Game, invite: string | undefined) => Child[]} */
function whileWaiting(session, state, invite) {
  if (state.you) {
    const url = linkTo(state.game, `?invite=${seatAt(state.game)?.invite}`);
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
  const label = state.step ? "Join" : `Join as ${color}`;
  const join = () => session.join(invite).then(resumeAtBoard);
  return [nameField(), row(primary(label, !session.joining && join))];
}

/** @type {(session: Session, state: Game) => Child} */
export function standingOffer({ outbox }, state) {
  const { offer, you } = state;
  if (!offer || !you) return false;
  /** @param {boolean} accept */
  const answer = (accept) =>
    !outbox.has("game.answer") &&
    (() => outbox.send(intents.answer(state, offer, accept)).then(resumeAtBoard));
  const what = OFFERS[offer.kind];
  const parts =
    offer.by === you
      ? [h("p", {}, `You proposed ${what}.`), button("Withdraw", answer(false))]
      : [
          h("p", { role: "alert" }, `Your opponent proposes ${what}.`),
          primary("Accept", answer(true)),
          button("Decline", answer(false)),
        ];
  return h("div.offer", { key: `${offer.by} ${offer.kind}` }, parts);
}

/** @param {SearchResult} hint */
function advice(hint) {
  const { move, win_in: plies = 0 } = hint;
  if (plies < 0) return `Best play now beats you whatever you do; ${move} holds out longest. `;
  if (plies === 1) return `Try ${move}: it makes five. `;
  return `Try ${move}: ${plies ? "it " : "your chances are "}${chances(hint)}. `;
}

/** @type {(state: Game, invite: string | undefined) => string} */
function role(state, invite) {
  if (state.you) return state.status === "playing" ? `You play ${state.you}.` : "";
  if (wasCalledOff(state)) return invite ? "Whoever invited you has called the game off." : "";
  if (invite) return "This invitation has been used, here or in another browser. You are watching.";
  return state.status === "playing" ? "You are watching." : "";
}

/** @type {(session: Session, state: Game) => Child} */
function graceNote({ graceLeft, isOurTurn }, { tournament }) {
  if (graceLeft === undefined || !isOurTurn) return false;
  const loss = tournament ? "you forfeit" : "the game is aborted";
  return note(`Begin within ${Math.ceil(graceLeft / 1000)} s, or ${loss}.`);
}

/** @type {(session: Session, state: Game, invite: string | undefined) => Child[]} */
export function prompt(session, state, invite) {
  const { hint, outbox } = session;
  if (outbox.overdue.length > 0) {
    const what = outbox.overdue.map((intent) => intent.what).join(", and ");
    const clock = state.clock?.running === state.you ? " Your clock may still be running." : "";
    return [h("p.failure", {}, `Still sending ${what}.${clock}`)];
  }
  if (session.thinking) return [searchProgress(session, session.thinking)];
  if (state.status === "waiting") return whileWaiting(session, state, invite);
  const grace = graceNote(session, state);
  if (state.step && state.you) return [...duringOpening(session, state, state.step), grace];
  const forbids = session.isOurTurn && state.forbidden.length > 0;
  return [
    note(
      state.status === "over" && !wasCalledOff(state) && `${outcome(state)}. `,
      hint && advice(hint),
      forbids && "Crosses mark the points forbidden to black. ",
      !hint && !forbids && role(state, invite),
    ),
    grace,
  ];
}

/** @param {Session} session */
async function resign({ outbox }) {
  if (await ask("Resign this game?", [], { yes: "Resign", no: "Play on" }))
    await outbox.send(intents.resign());
}

/**
 * Against the computer a rematch is a new game, so that this one can still be studied.
 * @type {(state: Game, you: Color) => Promise<void>}
 */
function playAgain(state, you) {
  const { opponent, settings, clock, opening, opener = "black", rule, width, height } = state;
  return startGame({
    ...{ opponent, opening, rule, width, height, public: state.public, rated: state.rated },
    ...{ engine: settings.engine, level: settings.level, depth: settings.depth },
    clock: clock && { initial_ms: clock.initial_ms, increment_ms: clock.increment_ms },
    // In a new game black is the opener, whichever colour it then comes to play.
    color: you === opener ? "white" : "black",
  });
}

/**
 * What a record says of the opening, so that Study can export it.
 * @param {Game} state
 */
function openingQuery({ rule, opening, opening_name: named, fifths }) {
  const facts = Object.entries({
    rules: opening && `${capital(rule)}, ${OPENINGS[opening][0]}`,
    opening: named && `${named.code} ${named.name}`,
    fifths: fifths?.join(""),
  });
  return facts.map(([name, text]) => (text ? `&${name}=${encodeURIComponent(text)}` : "")).join("");
}

/** @type {(state: Game, review: boolean) => Child} */
export function studyLink(state, review) {
  const names = { black: playerName(state, "black"), white: playerName(state, "white") };
  const href =
    studyAddress(state, names, statedResult(state)) +
    openingQuery(state) +
    (review ? "&review=1" : "");
  return linkButton(review ? "Review" : "Study", href, { key: "study" });
}

/** @type {(...buttons: (Child | Child[])[]) => Child} */
const actionRow = (...buttons) => h("div.row.actions", {}, ...buttons);

/**
 * @param {Session} session
 * @param {Game} state
 * @param {() => void} showLatest leaves an earlier position that is being looked at
 */
export function actions(session, state, showLatest) {
  const { outbox } = session;
  const { status, you, opponent, offer, step, players } = state;
  const over = status === "over";
  const isHelped = state.hints !== false;
  const isCasual = !state.rated && !state.tournament;
  const study = state.moves.length > 0 && (over || isHelped) && studyLink(state, over);
  const newGame = state.tournament
    ? linkButton("Standings", `#/tournament/${state.tournament}`)
    : linkButton("New game", "#/");
  if (!you || wasCalledOff(state) || (over && state.tournament)) return actionRow(study, newGame);
  const resigning = outbox.has("game.resign");
  if (status === "waiting")
    return actionRow(button("Call it off", !resigning && (() => outbox.send(intents.callOff()))));

  const canUndo = intents.lastOwnMove(state, session.moves) >= 0;
  const undo = !outbox.has("game.undo") && (() => outbox.send(intents.undo(state)));
  const mayOffer = !offer && !outbox.has("game.offer") && !players[other(you)]?.left;
  /** @param {OfferKind} kind */
  const propose = (kind) =>
    mayOffer && (() => outbox.send(intents.offer(state, kind, session.moves)));
  if (over && opponent === "human")
    return actionRow(primary("Rematch", propose("rematch")), study, newGame);
  if (over) {
    const rematch = primary("Rematch", !isStarting() && (() => playAgain(state, you)));
    return actionRow(rematch, study, isCasual && button("Undo", canUndo && undo), newGame);
  }

  const ours = session.isOurTurn && !step;
  const stuck = stonesOf(state).size + state.forbidden.length === state.width * state.height;
  const hint = () => {
    showLatest();
    session.askHint();
  };
  return actionRow(
    opponent === "ai"
      ? [
          isHelped && button("Hint", ours && hint),
          isCasual && button("Undo", ours && canUndo && undo),
        ]
      : [
          isCasual && button("Takeback", canUndo && propose("undo")),
          button("Offer draw", propose("draw")),
        ],
    button("Resign", !resigning && (() => resign(session))),
    ours && stuck && primary("Pass", () => session.place("pass")),
    opponent === "ai" && study,
  );
}

/** @param {Game} state */
export const shareButton = ({ game }) =>
  button("Copy link to watch", () => copy(linkTo(game), "Link"), { class: "plain" });
