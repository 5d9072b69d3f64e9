// A position in a search's trace, with the controls that move it.

import { onInput, primary, stepper } from "./controls.js";
import { h, redraw } from "./dom.js";

const STEP_MS = 350;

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

  /** @returns {import("./view.js").Steps} */
  steps() {
    /** @param {number} at */
    const go = (at) => {
      this.#pause();
      this.at = at;
    };
    return { at: this.at, last: this.last, go };
  }

  stepper() {
    const toggle = this.#timer ? () => this.#pause() : this.last > 0 && (() => this.#play());
    return stepper(this.steps(), primary(this.#timer ? "Pause" : "Play", toggle, { key: "play" }));
  }

  slider() {
    const { at, last, go } = this.steps();
    const oninput = onInput((input) => go(Number(input.value)));
    return h("input", { type: "range", "aria-label": "Step", max: last, value: at, oninput });
  }
}
