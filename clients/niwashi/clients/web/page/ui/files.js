/** Files that a person hands to the page. */

import { html } from "./dom.js";

/** @import { DeckFile } from "../api/messages.js" */

/** The server's limit, checked here too so that a film dropped by mistake is never read. */
const LARGEST_FILE = 1 << 20;

/**
 * The file's own bytes, in base64: the server reads more encodings than a browser guesses.
 * @param {File} file
 */
export async function bytesOf(file) {
  if (file.size > LARGEST_FILE) throw new Error(`“${file.name}” is too large: a file has at most 1 MiB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {string} note When to give one. */
export function deckField(note) {
  const picker = html("input", { type: "file" });
  return {
    element: html("label", { class: "field" }, "Deck file", picker, html("small", {}, note)),
    /** @returns {Promise<DeckFile | undefined>} */
    async read() {
      const file = picker.files?.[0];
      return file && { data: await bytesOf(file) };
    },
  };
}
