import { html } from "../ui/dom.js";
import { bytesOf, deckField } from "../ui/files.js";
import { tabMemory } from "../ui/memory.js";
import { explain } from "../ui/notices.js";

/** @import { Position } from "../api/messages.js" */

const EXAMPLE = "game: takenoko\nplayers: 2\n\n* card plot-green-line\n…";

/** Takes a record that is pasted, chosen as a file, or dropped anywhere on the page. */
export class RecordForm {
  #text = html("textarea", { rows: 12, required: true, spellcheck: "false", wrap: "off", placeholder: EXAMPLE });
  #decks = deckField("The one that the game was played with.");
  #problem = html("p", { class: "problem", role: "alert" });
  #submit;

  /**
   * @param {(position: Position) => void} submit
   * @param {AbortSignal} signal
   */
  constructor(submit, signal) {
    this.#submit = submit;
    this.#text.value = tabMemory.recall("record") ?? "";
    const picker = html("input", { type: "file", class: "offstage" });
    picker.addEventListener("change", async () => {
      await this.#submitFile(picker.files?.[0]);
      picker.value = "";
    });
    this.element = html(
      "form",
      { class: "panel sheet", onsubmit: (/** @type {Event} */ event) => this.#submitText(event) },
      html("h1", {}, "Review a game"),
      html("p", {}, "See where a game was won and lost: each mistake with the better move, and the luck of each draw."),
      html("label", { class: "field" }, "Paste a record, or drop its file on this page", this.#text),
      html("details", {}, html("summary", {}, "It was dealt from my own decks"), this.#decks.element),
      this.#problem,
      html(
        "p",
        { class: "buttons" },
        html("button", { class: "primary" }, "Review"),
        html("label", { class: "button" }, "Choose a file", picker),
      ),
    );
    addEventListener("dragover", (event) => event.preventDefault(), { signal });
    addEventListener("drop", (event) => this.#drop(event), { signal });
  }

  /** @param {string} problem */
  showProblem(problem) {
    this.#problem.textContent = problem;
  }

  /** @param {Event} event */
  #submitText(event) {
    event.preventDefault();
    tabMemory.keep("record", this.#text.value);
    this.#send(async () => ({ record: this.#text.value }));
  }

  /** @param {DragEvent} event */
  #drop(event) {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    this.#submitFile(file);
  }

  /** @param {File | undefined} file */
  async #submitFile(file) {
    if (file) await this.#send(async () => ({ recordBytes: await bytesOf(file) }));
  }

  /** @param {() => Promise<Position>} readRecord */
  async #send(readRecord) {
    try {
      this.#submit({ ...(await readRecord()), decks: await this.#decks.read() });
    } catch (error) {
      this.showProblem(explain(error));
    }
  }
}
