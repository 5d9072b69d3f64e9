// The classic opponent's numbers in a game: each stone's score, and the forecast behind each of its
// moves. Its search is repeatable, so a forecast that did not reach this browser is worked out again.

import { moverOf, positionOf } from "../gomoku/position.js";
import { addressOf } from "../lib/address.js";
import { button, card, linkButton, note, row } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { grouped } from "../lib/format.js";
import { Job } from "../lib/job.js";
import { keepSeat, seatAt } from "../play/seats.js";
import { studyQuery } from "../study/address.js";

/** Deeper forecasts take long enough to be worth asking about. */
const QUICK_DEPTH = 4;

/**
 * Keeps the forecast behind the move at `index`, if one has come.
 * @type {(state: Game, index: number, result: {move: Point, score: number} | undefined) => void}
 */
export function keepForecast({ game, settings }, index, result) {
  if (settings.engine !== "classic" || !result) return;
  keepSeat(game, { scores: { ...seatAt(game)?.scores, [index]: [result.move, result.score] } });
}

/** @type {(position: Position, depth: number) => string} */
const treeAddress = (position, depth) => addressOf("tree", { ...studyQuery(position, {}), depth });

export class Figures {
  #scoring = new Job("position.get");
  #forecasting = new Job("position.analyze");
  /** @type {Pick<State, "moves" | "stone_scores">} */
  #scored = { moves: [] };
  #asked = { scores: "", forecast: "" };
  /**
   * Those worked out here, by the moves before them.
   * @type {Map<string, number>}
   */
  #forecasts = new Map();

  stop() {
    this.#scoring.stop();
    this.#forecasting.stop();
  }

  /** @type {(moves: Point[], index: number) => number | undefined} */
  #scoreOf(moves, index) {
    const { moves: scored, stone_scores: scores } = this.#scored;
    return scored[index] === moves[index] ? scores?.[index] : undefined;
  }

  /** @type {(state: Game, index: number) => number | undefined} */
  #forecastOf({ game, moves }, index) {
    const [move, kept] = seatAt(game)?.scores?.[index] ?? [];
    return move && move === moves[index] ? kept : this.#forecasts.get(`${moves.slice(0, index)}`);
  }

  /**
   * For the list of moves: our stone's score, or its forecast.
   * @type {(state: Game, moves: Point[], index: number) => {text: string} | undefined}
   */
  remark(state, moves, index) {
    const its = state.players[moverOf(state, index)]?.ai;
    const figure = its ? this.#forecastOf(state, index) : this.#scoreOf(moves, index);
    return figure === undefined ? undefined : { text: grouped(figure) };
  }

  /** @type {(state: Game, moves: Point[]) => Promise<void>} */
  async #score(state, moves) {
    if (this.#asked.scores === `${moves}`) return;
    this.#asked.scores = `${moves}`;
    const scored = await this.#scoring.start({ ...positionOf(state, moves), stone_scores: true });
    this.#scored = scored ?? this.#scored;
  }

  /** @type {(state: Game, index: number) => Promise<void>} */
  async #forecast(state, index) {
    const before = state.moves.slice(0, index);
    const { engine, depth = 2 } = state.settings;
    this.#asked.forecast = `${index} ${before}`;
    const result = await this.#forecasting.start({
      ...positionOf(state, before),
      engine,
      depth,
      lines: 1,
    });
    if (result) this.#forecasts.set(`${before}`, result.score);
  }

  /**
   * The figures of each side's last move up to `at`. It asks for those that it lacks.
   * @type {(state: Game, moves: Point[], at: number) => import("../lib/dom.js").Child}
   */
  render(state, moves, at) {
    const itMovedLast = state.players[moverOf(state, at + 1)]?.ai;
    const [its, ours] = itMovedLast ? [at - 1, at - 2] : [at - 2, at - 1];
    const searched = its >= (state.given_moves ?? 0) && !state.step;
    const { depth = 2 } = state.settings;
    const forecast = searched ? this.#forecastOf(state, its) : undefined;
    const lacking = searched && forecast === undefined;
    const asked = this.#asked.forecast === `${its} ${state.moves.slice(0, its)}`;
    this.#score(state, moves);
    if (lacking && !asked && depth <= QUICK_DEPTH) this.#forecast(state, its);

    /** @type {(label: string, value: number | undefined) => import("../lib/dom.js").Child} */
    const figure = (label, value) =>
      h("div.figure", {}, h("b", {}, value === undefined ? "–" : grouped(value)), label);
    return card(
      row(
        figure(state.you ? "Your stone" : "The player's stone", this.#scoreOf(moves, ours)),
        figure("Its stone", this.#scoreOf(moves, its)),
        figure("Its forecast", forecast),
      ),
      note("Longer, open rows score more. The forecast is its scores less yours, looking ahead."),
      lacking && this.#forecasting.status("Searching again"),
      row(
        searched &&
          linkButton(
            "Step through its search",
            treeAddress(positionOf(state, moves.slice(0, its)), depth),
          ),
        lacking &&
          depth > QUICK_DEPTH &&
          button(
            "Find the forecast",
            !this.#forecasting.running && (() => this.#forecast(state, its)),
          ),
      ),
    );
  }
}
