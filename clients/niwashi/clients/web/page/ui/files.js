/** Files that a person hands to the page, or takes from it. */

import { ApiError } from "../api/errors.js";
import { fill, html } from "./dom.js";
import { FaultyFile } from "./faults.js";
import { tabMemory } from "./memory.js";
import { showFailure } from "./notices.js";

/** @import { DeckFile } from "../api/messages.js" */

/** The server's limit, checked here too so that a film dropped by mistake is never read. */
const LARGEST_MIB = 1;

/**
 * The file's own bytes, in base64: the server reads more encodings than a browser guesses.
 * @param {File} file
 */
export async function bytesOf(file, mostMib = LARGEST_MIB) {
  if (file.size > mostMib << 20) throw new Error(`“${file.name}” is too large: a file has at most ${mostMib} MiB.`);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error(`“${file.name}” has changed or moved since you chose it. Choose it again.`);
  });
  return btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  addEventListener("hashchange", () => URL.revokeObjectURL(href), { once: true });
}

/**
 * A button that asks for a file. The same one can be chosen again, after it has been corrected.
 * @param {string} label
 * @param {(file: File) => void} take
 */
export function fileButton(label, take) {
  const picker = html("input", { type: "file", class: "offstage" });
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    if (file) take(file);
    picker.value = "";
  });
  return html("label", { class: "button" }, label, picker);
}

/**
 * Takes a file that is dropped anywhere on the screen.
 * @param {(file: File) => void} take
 * @param {AbortSignal} signal
 */
export function acceptDrops(take, signal) {
  /** @param {DragEvent} event */
  function drop(event) {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(file);
  }
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", drop, { signal });
}

/** A field for a deck file, which holds it across a reload. */
export class DeckField {
  #chosen = html("span");
  /** @type {File | undefined} */
  #file;
  #memoryKey;

  /**
   * @param {string} place Tells this field from the page's others.
   * @param {string} note When to give one.
   */
  constructor(place, note) {
    this.#memoryKey = `decks.${place}`;
    const picker = fileButton("Choose a deck file", (file) => this.#take(file).catch(showFailure));
    this.element = html("div", { class: "field decks" }, "Decks", picker, this.#chosen, html("small", {}, note));
    this.#keep(this.kept);
  }

  /** @returns {{ name: string, data?: string } | undefined} One that was refused keeps only its name. */
  get kept() {
    return tabMemory.recall(this.#memoryKey);
  }

  /** @returns {Promise<DeckFile | undefined>} */
  async read() {
    // A browser refuses to read a file that has changed. Its earlier bytes must not be sent in its place.
    if (this.#file) return { data: await bytesOf(this.#file) };
    if (!this.kept) return undefined;
    const { name, data } = this.kept;
    if (data === undefined) throw new Error(`Choose the deck file “${name}” again, or remove it.`);
    return { data };
  }

  /**
   * A failed call's error, with this file's name if it is at fault.
   * @param {unknown} error
   */
  blame(error) {
    if (!(error instanceof ApiError) || error.reason !== "BAD_DECK_FILE" || !this.kept) return error;
    const { name } = this.kept;
    this.#keep({ name });
    return new FaultyFile(`The deck file “${name}”`, error.faults, error.faultCount);
  }

  /** @param {File} file */
  async #take(file) {
    this.#file = file;
    this.#keep({ name: file.name });
    this.#keep({ name: file.name, data: await bytesOf(file) });
  }

  /** @param {DeckField["kept"]} decks */
  #keep(decks) {
    if (!decks) this.#file = undefined;
    tabMemory.keep(this.#memoryKey, decks);
    const remove = html("button", { type: "button", onclick: () => this.#keep(undefined) }, "Remove");
    fill(this.#chosen, decks && [html("bdi", {}, decks.name), remove]);
  }
}
