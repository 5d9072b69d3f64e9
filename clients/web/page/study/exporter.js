// Writes the line being followed as a record or a diagram.

import { positionOf } from "../gomoku/position.js";
import { button, choice, primary, row } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { Job } from "../lib/job.js";
import { copy, selectAll } from "../lib/notices.js";
import { studyAddress } from "./address.js";

/** @type {[RecordFormat, string][]} */
const FORMATS = [
  ["sgf", "SGF"],
  ["psq", "PSQ"],
  ["moves", "Moves"],
  ["svg", "Diagram"],
];

/** @type {(name: string, text: string) => void} */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

export class Exporter {
  #job = new Job("record.write");
  /** @type {RecordFormat} */
  #format = "sgf";

  /** @param {import("./notebook.js").Notebook} notebook */
  constructor(notebook) {
    this.notebook = notebook;
  }

  get #position() {
    return positionOf(this.notebook.page.game, this.notebook.line);
  }

  start() {
    const { names, result, side } = this.notebook.page;
    const about = {
      black_name: names.black,
      white_name: names.white,
      result: side ? undefined : result,
    };
    this.#job.start({ ...this.#position, ...about, format: this.#format });
  }

  render() {
    const text = this.#job.result?.text ?? "";
    const file = `game.${this.#format === "moves" ? "txt" : this.#format}`;
    const address = new URL(studyAddress(this.#position, this.notebook.page.names), location.href);
    return [
      choice("Format", FORMATS, this.#format, (format) => {
        this.#format = format;
        this.start();
      }),
      this.#job.failure
        ? h("p.failure", { role: "alert" }, this.#job.failure)
        : h("textarea", {
            readonly: true,
            "aria-label": "Record",
            value: text,
            onfocus: selectAll,
          }),
      row(
        primary("Download", !!text && (() => download(file, text))),
        button("Copy", !!text && (() => copy(text, "Record"))),
        button("Copy link", () => copy(address.href, "Link")),
      ),
    ];
  }
}
