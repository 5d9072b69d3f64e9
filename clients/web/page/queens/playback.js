// A position in a search's trace, with the controls that move it.

import { button, onInput, stepper } from "../lib/controls.js";
import { h, redraw } from "../lib/dom.js";
import { counted } from "../lib/format.js";

export const TRACE_MS = 5000;
const STEP_MS = 350;

/** @type {(answer: QueensAnswer, node: string) => string} */
export function ending({ result, nodes, steps_truncated: truncated }, node) {
  const how = { solved: "Solved", impossible: "No solution", unknown: "Gave up" }[result];
  return `${how} after ${counted(nodes, node)}.${truncated ? " The trace holds only the first ones." : ""}`;
}

export class Playback {
  at = 0;
  last = 0;
  #timer = 0;

  /** @param {number} last */
  reset(last) {
    this.#pause();
    [this.at, this.last] = [0, last];
    redraw();
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
  }

  #play() {
    if (this.at === this.last) this.at = 0;
    this.#timer = setInterval(() => {
      if (++this.at === this.last) this.#pause();
      redraw();
    }, STEP_MS);
  }

  /** @returns {import("../lib/view.js").Steps} */
  steps() {
    /** @param {number} at */
    const go = (at) => {
      this.#pause();
      this.at = at;
    };
    return { at: this.at, last: this.last, go };
  }

  render() {
    const steps = this.steps();
    const toggle = this.#timer ? () => this.#pause() : this.last > 0 && (() => this.#play());
    return [
      stepper(
        steps,
        button(this.#timer ? "Pause" : "Play", toggle, { class: "primary", key: "play" }),
      ),
      h("input", {
        type: "range",
        "aria-label": "Step",
        max: this.last,
        value: this.at,
        oninput: onInput((input) => steps.go(Number(input.value))),
      }),
    ];
  }
}
