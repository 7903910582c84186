/** The API key, for a server that wants one. It is kept only as long as the tab. */

import { ask } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { tabMemory } from "../ui/memory.js";

/** @returns {string} */
export function apiKey() {
  return tabMemory.recall("api-key") ?? "";
}

/**
 * Takes the key out of an address that `niwashi play` printed, and goes on to the lobby.
 * @type {import("../types.js").Screen}
 */
export async function acceptApiKey(_root, [key]) {
  tabMemory.keep("api-key", key);
  location.replace("#/");
}

/** Says whether a key was given. */
export async function askForApiKey() {
  // A header can carry only printable ASCII.
  const field = html("input", { type: "password", required: true, pattern: "\\s*[!-~]+\\s*", autocomplete: "off" });
  const isGiven = await ask(
    apiKey() ? "That key wasn't accepted" : "This server needs a key",
    "Use this key",
    html("p", {}, "Starting or reviewing a game here takes an API key. A friend who is invited by link needs none."),
    html("label", { class: "field" }, "API key", field),
  );
  tabMemory.keep("api-key", isGiven ? field.value.trim() : undefined);
  return isGiven;
}
