// Writes the whole study, or only the way to the position shown, as a record or a diagram.

import { button, checkbox, choice, field, note, primary, row, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { download } from "../lib/download.js";
import { Job } from "../lib/job.js";
import { copy, selectAll } from "../lib/notices.js";
import { studyAddress } from "./address.js";
import { ENCODINGS } from "./opener.js";
import { packedText } from "./packing.js";
import { treeOfGame, treeToWire } from "./tree.js";

/** @type {[RecordFormat, string][]} */
const FORMATS = [
  ["sgf", "SGF"],
  ["lib", "RenLib"],
  ["psq", "PSQ"],
  ["moves", "Moves"],
  ["svg", "Diagram"],
];

const CODE_PAGES = ENCODINGS.filter(([name]) => !name.startsWith("utf-16"));

// A box that holds megabytes is slow to draw.
const MOST_SHOWN = 20000;

/**
 * The request's `encoding` is for the library that is written, but packed JSON is read in it too.
 * @param {string} json
 */
const inAscii = (json) =>
  json.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** @param {WrittenRecord} record */
const contentOf = ({ text, base64 = "" }) =>
  text ?? Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));

export class Exporter {
  #job = new Job("record.convert");
  /** @type {RecordFormat} */
  #format = "sgf";
  #encoding = "utf-8";
  #onlyShown = false;
  /**
   * What the result is of, so that stepping through a large tree does not write it again.
   * @type {unknown[]}
   */
  #written = [];

  /** @param {import("./notebook.js").Notebook} notebook */
  constructor(notebook) {
    this.notebook = notebook;
  }

  get #names() {
    const { black_name: black, white_name: white } = this.notebook.page.tree.info;
    return { black, white };
  }

  async start() {
    const { page, position } = this.notebook;
    const whole = !this.#onlyShown && this.#format !== "svg";
    const wanted = [page.tree, this.#format, this.#encoding, whole || page.path];
    if (wanted.every((each, index) => each === this.#written[index])) return;
    this.#written = wanted;
    this.#job.clear();

    // The result would give away how the position shown turns out.
    const info = Object.entries(page.tree.info).filter(([name]) => name !== "result");
    const tree = whole ? page.tree : treeOfGame(position, Object.fromEntries(info));
    const source = await packedText(inAscii(JSON.stringify(treeToWire(tree))));
    const encoding = this.#format === "lib" ? this.#encoding : undefined;
    if (wanted === this.#written) this.#job.start({ ...source, to: this.#format, encoding });
  }

  /** @type {<T>(set: (value: T) => unknown) => (value: T) => void} */
  #restarting = (set) => (value) => {
    set(value);
    this.start();
  };

  #renderRecord() {
    const text = this.#job.result?.text ?? "";
    if (this.#job.failure) return h("p.failure", { role: "alert" }, this.#job.failure);
    if (this.#format === "lib") {
      const choose = this.#restarting((/** @type {string} */ name) => (this.#encoding = name));
      return field("Comments in", select("Comments in", CODE_PAGES, this.#encoding, choose));
    }
    if (this.#format === "svg") {
      const src = `data:image/svg+xml,${encodeURIComponent(text)}`;
      return h("div.diagram", {}, text && h("img", { src, alt: "Diagram of the position shown" }));
    }
    const value = text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}…` : text;
    return h("textarea.short", {
      readonly: true,
      "aria-label": "Record",
      value,
      onfocus: selectAll,
    });
  }

  render() {
    const record = this.#job.result;
    const text = record?.text;
    const file = `game.${this.#format === "moves" ? "txt" : this.#format}`;
    const address = new URL(studyAddress(this.notebook.position, this.#names), location.href);
    const chooseFormat = this.#restarting((/** @type {RecordFormat} */ to) => (this.#format = to));
    const choosePart = this.#restarting((/** @type {boolean} */ on) => (this.#onlyShown = on));
    return [
      choice("Format", FORMATS, this.#format, chooseFormat),
      this.#renderRecord(),
      this.#format !== "svg" && checkbox("Only up to the move shown", this.#onlyShown, choosePart),
      this.#format !== "svg" && !!record?.notes.length && note(record.notes.join(" ")),
      row(
        primary("Download", record && (() => download(file, contentOf(record)))),
        button("Copy", !!text && (() => copy(text, "Record"))),
        button("Copy link", () => copy(address.href, "Link")),
      ),
    ];
  }
}
