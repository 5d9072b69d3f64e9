// How far the classic opponent is with a long search, and a way to end it.

import { button, note, row } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { counted, percent } from "../lib/format.js";
import { resumeAtBoard } from "../lib/input.js";
import { complain, link } from "../lib/link.js";

/** @type {(session: import("../play/session.js").Session, thinking: Thinking) => import("../lib/dom.js").Child} */
export function searchProgress({ game, token }, { done, depth, move, nodes }) {
  const hurry = () => link.request("game.hurry", { game, token }).then(resumeAtBoard, complain);
  const finished = `Depth ${depth} took ${counted(nodes, "stone")} and chose ${move}.`;
  return h(
    "div.working",
    {},
    row(
      note(finished, !!done && ` Depth ${depth + 1}: about ${percent(done)}.`),
      token && button("Move now", hurry),
    ),
    h("progress", {
      "aria-label": "Its search",
      ...(done ? { value: done } : { key: "no share" }),
    }),
  );
}
