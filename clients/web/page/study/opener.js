// Opens a file, pasted text, or a study that this browser has kept. The server knows the formats.

import { RULE_CHOICES, SIDES } from "../gomoku/position.js";
import { button, field, iconButton, note, onInput, primary, row, select } from "../lib/controls.js";
import { h, redraw } from "../lib/dom.js";
import { counted, range } from "../lib/format.js";
import { Job } from "../lib/job.js";
import { ask, toast } from "../lib/notices.js";
import { MOST_RECORD_BYTES, packedFile, packedText } from "./packing.js";
import { shelved, unshelve } from "./shelf.js";
import { continued, treeFromWire } from "./tree.js";

/** @type {[number, string][]} */
const SIZES = range(SIDES.min, SIDES.max).map((size) => [size, `${size}×${size}`]);

/** @type {[string, string][]} */
export const ENCODINGS = [
  ["utf-8", "Unicode (UTF-8)"],
  ["gbk", "Chinese (GBK)"],
  ["big5", "Chinese (Big5)"],
  ["shift_jis", "Japanese (Shift JIS)"],
  ["euc-kr", "Korean (EUC-KR)"],
  ["windows-1251", "Cyrillic (Windows-1251)"],
  ["koi8-r", "Cyrillic (KOI8-R)"],
  ["windows-1252", "Western (Windows-1252)"],
  ["windows-1250", "Central European (Windows-1250)"],
  ["windows-1257", "Baltic (Windows-1257)"],
  ["utf-16le", "Unicode (UTF-16LE)"],
  ["utf-16be", "Unicode (UTF-16BE)"],
];

/** @type {[string, string][]} */
const LINE_READINGS = [
  ["", "As they look"],
  ["moves", "One game"],
  ["openings", "An opening each"],
];

const AS_IT_SAYS = { rule: "", size: 0, encoding: "", format: "" };

// Text past this is read, but not shown: a box that holds megabytes is slow to draw.
const MOST_SHOWN = 20000;

/** @type {(game: GameRecord, index: number) => [number, string]} */
const listed = ({ players, moves }, index) => [
  index,
  `${index + 1}. ${players.black.name ?? "Black"} – ${players.white.name ?? "White"}, ${counted(moves.length, "move")}`,
];

/**
 * The server's advice names its fields.
 * @param {string} text
 */
const forThePage = (text) =>
  text
    .replace(/encoding (names .*|may be needed\.)/, "choose its character set under “Text in”.")
    .replace(/the format (moves|openings) .*/, "choose otherwise under “Lines are”.");

export class Opener {
  #job = new Job("record.read");
  #text = "";
  #chosen = 0;
  /** @type {{text?: string, base64?: string} | null} */
  #source = null;
  #readAs = AS_IT_SAYS;
  /** What the source was last read as. Choices hold for one source only. */
  #used = AS_IT_SAYS;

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
    this.#text = text.length > MOST_SHOWN ? "" : text;
    packedText(text).then((source) => this.#readNew(source));
  }

  /** @param {File} file */
  async readFile(file) {
    if (file.size > MOST_RECORD_BYTES)
      return this.#fail(
        `${file.name} is over ${MOST_RECORD_BYTES >> 20} MB, the most that is read.`,
      );
    const source = await packedFile(file).catch(() => null);
    if (!source) return this.#fail(`${file.name} is not a file that can be read.`);
    await this.#readNew(source);
  }

  /** @param {string} why */
  #fail(why) {
    this.#job.clear();
    this.#job.failure = why;
    this.onRead(false);
  }

  /** @param {{text?: string, base64?: string}} source */
  async #readNew(source) {
    if (this.#readAs === this.#used) this.#readAs = AS_IT_SAYS;
    this.#source = source;
    await this.#read();
  }

  async #read() {
    const chosen = Object.entries((this.#used = this.#readAs)).filter(([, value]) => value);
    const fields = { ...this.#source, ...Object.fromEntries(chosen), tree: true };
    const record = await this.#job.start(fields);
    if (!record) return this.onRead(false);
    const [{ tree, rule, width, height, rule_guessed: guessed, notes }] = record.games;
    this.#choose(0);
    const moves = counted(tree?.moves.match(/[a-z]\w+/g)?.length ?? 0, "move");
    toast(
      `Opened ${moves} on ${width}×${height}, ${guessed ? "guessing" : "under"} the ${rule} rule.`,
    );
    this.onRead(record.games.length === 1 && notes.length === 0);
  }

  /**
   * A game opens at its end, and a study at its start, where it gives nothing away.
   * @param {number} index
   */
  #choose(index) {
    const game = this.#job.result?.games[index];
    if (!game?.tree) return;
    this.#chosen = index;
    const tree = treeFromWire(game.tree);
    const isGame = !game.tree.moves.includes("(") && !game.tree.setup;
    this.notebook.open(tree, { path: isGame ? continued(tree, []) : [], kept: true });
  }

  /**
   * @template {keyof typeof AS_IT_SAYS} Name
   * @param {string} label
   * @param {Name} name
   * @param {[(typeof AS_IT_SAYS)[Name], string][]} options
   */
  #override(label, name, options) {
    return select(label, options, this.#readAs[name], (value) => {
      this.#readAs = { ...this.#readAs, [name]: value };
    });
  }

  /** @param {import("./shelf.js").Shelved} study */
  async #remove({ id, title }) {
    const body = [
      h("p", {}, `“${title}” is kept only in this browser, unless you have exported it.`),
    ];
    if (await ask("Remove this study?", body, { yes: "Remove", no: "Keep" })) unshelve(id);
    redraw();
  }

  #renderShelf() {
    const studies = shelved().filter(({ id }) => id !== this.notebook.page.id);
    const rows = studies.map((study) =>
      h(
        "li",
        { key: study.id },
        button(h("bdi", {}, study.title), () => this.notebook.resume(study.id), { class: "plain" }),
        h("small", {}, new Date(study.changedAt).toLocaleDateString()),
        iconButton("close", `Remove ${study.title}`, () => this.#remove(study)),
      ),
    );
    return rows.length > 0 && [h("h2", {}, "Your other studies"), h("ul.shelf", {}, rows)];
  }

  render() {
    const { games = [], format = "" } = this.#job.result ?? {};
    const onchange = onInput((input) => {
      if (input.files?.[0]) this.readFile(input.files[0]);
      input.value = "";
    });
    const notes = games[this.#chosen]?.notes ?? [];
    const inDoubt = this.#used.format || notes.some((each) => /the format \w+ reads/.test(each));
    return [
      h("textarea.short", {
        "aria-label": "Moves or a record",
        placeholder:
          "Paste moves (h8 i9 j8), a record or a link, or drop a file anywhere on the page.",
        spellcheck: "false",
        value: this.#text,
        oninput: onInput((input) => (this.#text = input.value)),
      }),
      row(
        primary("Read this text", !!this.#text.trim() && (() => this.readText(this.#text))),
        h("label.button", {}, h("input.unseen", { type: "file", onchange }), "Choose a file…"),
      ),
      this.#job.running && note("Reading…"),
      this.#job.failure && h("p.failure", { role: "alert" }, forThePage(this.#job.failure)),
      notes.length > 0 && note(notes.map(forThePage).join(" ")),
      games.length > 1 &&
        field(
          "Game",
          select("Game", games.map(listed), this.#chosen, (index) => this.#choose(index)),
        ),
      field(
        "Read as",
        this.#override("Rule", "rule", [["", "Its own rule"], ...RULE_CHOICES]),
        this.#override("Size", "size", [[0, "Its own size"], ...SIZES]),
      ),
      field(
        "Text in",
        this.#override("Character set", "encoding", [["", "Its own character set"], ...ENCODINGS]),
      ),
      format && inDoubt && field("Lines are", this.#override("Lines are", "format", LINE_READINGS)),
      this.#source &&
        row(
          button(
            "Read it again, as a new study",
            this.#readAs !== this.#used && (() => this.#read()),
          ),
        ),
      ...(this.#renderShelf() || []),
    ];
  }
}
