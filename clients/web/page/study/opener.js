// Reads games from a file or from pasted text. The server knows the formats and the encodings.

import { RULE_CHOICES, SIDES } from "../gomoku/position.js";
import { field, note, onInput, primary, row, select } from "../lib/controls.js";
import { h, redraw } from "../lib/dom.js";
import { counted, range } from "../lib/format.js";
import { Job } from "../lib/job.js";
import { link } from "../lib/link.js";
import { toast } from "../lib/notices.js";

/** @type {[number, string][]} */
const SIZES = range(SIDES.min, SIDES.max).map((size) => [size, `${size}×${size}`]);

/** @type {(game: GameRecord, index: number) => [number, string]} */
const listed = ({ players, moves }, index) => [
  index,
  `${index + 1}. ${players.black.name ?? "Black"} – ${players.white.name ?? "White"}, ${counted(moves.length, "move")}`,
];

export class Opener {
  #job = new Job("record.read");
  #text = "";
  #rule = "";
  #size = 0;
  #chosen = 0;
  /** @type {{text?: string, base64?: string} | null} */
  #source = null;

  /**
   * @param {import("./notebook.js").Notebook} notebook
   * @param {(settled: boolean) => void} onRead false if there is more to see or to choose here
   */
  constructor(notebook, onRead) {
    this.notebook = notebook;
    this.onRead = onRead;
  }

  /** @param {string} text */
  readText(text) {
    this.#source = { text: (this.#text = text) };
    this.#read();
  }

  /** @param {File} file */
  async readFile(file) {
    if (file.size > link.limits.line_bytes) return this.#fail(link.tooLarge().message);
    const buffer = await file.arrayBuffer().catch(() => null);
    if (!buffer) return this.#fail(`${file.name} is not a file that can be read.`);
    const bytes = Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte));
    this.#source = { base64: btoa(bytes.join("")) };
    await this.#read();
  }

  /** @param {string} why */
  #fail(why) {
    this.#job.clear();
    this.#job.failure = why;
    this.onRead(false);
    redraw();
  }

  async #read() {
    if (!this.#source) return;
    const overrides = { rule: this.#rule || undefined, size: this.#size || undefined };
    const record = await this.#job.start({ ...this.#source, ...overrides });
    if (!record) return this.onRead(false);
    const [{ moves, rule, width, height, rule_guessed: guessed, notes }] = record.games;
    this.#choose(0);
    toast(
      `Opened ${counted(moves.length, "move")} on ${width}×${height}, ${guessed ? "guessing" : "under"} the ${rule} rule.`,
    );
    this.onRead(record.games.length === 1 && notes.length === 0);
  }

  /** @param {number} index */
  #choose(index) {
    const game = this.#job.result?.games[index];
    if (!game) return;
    this.#chosen = index;
    const { black, white } = game.players;
    const names = { black: black.name ?? undefined, white: white.name ?? undefined };
    this.notebook.load(game, names, { result: game.result ?? undefined });
  }

  render() {
    const games = this.#job.result?.games ?? [];
    const onchange = onInput((input) => {
      if (input.files?.[0]) this.readFile(input.files[0]);
      input.value = "";
    });
    return [
      h("textarea", {
        "aria-label": "Moves or a record",
        placeholder: "Paste moves (h8 i9 j8), SGF or PSQ, or drop a file anywhere on the page.",
        spellcheck: "false",
        value: this.#text,
        oninput: onInput((input) => (this.#text = input.value)),
      }),
      row(
        primary("Read this text", !!this.#text.trim() && (() => this.readText(this.#text))),
        h("label.button", {}, h("input.unseen", { type: "file", onchange }), "Choose a file…"),
      ),
      field(
        "Read as",
        select("Rule", [["", "Its own rule"], ...RULE_CHOICES], this.#rule, (rule) => {
          this.#rule = rule;
          this.#read();
        }),
        select("Size", [[0, "Its own size"], ...SIZES], this.#size, (size) => {
          this.#size = size;
          this.#read();
        }),
      ),
      games.length > 1 &&
        field(
          "Game",
          select("Game", games.map(listed), this.#chosen, (index) => this.#choose(index)),
        ),
      this.#job.failure && h("p.failure", { role: "alert" }, this.#job.failure),
      note(games[this.#chosen]?.notes.join(" ")),
    ];
  }
}
