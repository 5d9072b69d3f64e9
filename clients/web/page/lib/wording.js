// The server words its refusals for programmers: the cause, and then after a semicolon or a colon
// advice about ops and fields. People get the cause, and advice about the page.

import { capital } from "./format.js";

const OP = /\b(game|job|position|queens|record)\.[a-z]+/;
const FIELD_ADVICE = /\b(give|send|leave out) \w+$|\bsets another$|\buse the method\b/;
const CHOOSE_SIZE = "Choose the board's size under “Read as”.";

/** @type {(error: WireError) => string} */
export function inPlainWords({ code, field, message }) {
  const most = field === "n" && /must be from \d+ to (\d+)/.exec(message)?.[1];
  if (most) return `That works on boards of up to ${most}×${most}.`;
  if (field === "invite") return "That is not this game's invitation. Ask for the link again.";
  if (field === "token" && code === "not_allowed") return "This browser has no seat in that game.";
  if (field === "after") return "The solutions of this board are too far apart to be listed.";

  const [cause, ...clauses] = message.replace(RegExp(` \\(${OP.source}\\)`), "").split(/(?=[;:] )/);
  const technical = clauses.findIndex((clause) => OP.test(clause) || FIELD_ADVICE.test(clause));
  const kept = technical < 0 ? clauses : clauses.slice(0, technical);
  const text = `${capital(cause)}${kept.join("")}.`;
  return technical >= 0 && /\bsize\b/.test(clauses[technical]) ? `${text} ${CHOOSE_SIZE}` : text;
}
