/** Takes a record that is pasted, chosen as a file, or dropped. Only one without faults leaves the screen. */

import { call } from "../api/connect.js";
import { fill, html } from "../ui/dom.js";
import { FaultyFile } from "../ui/faults.js";
import { acceptDrops, bytesOf, DeckField, fileButton } from "../ui/files.js";
import { remembering } from "../ui/memory.js";
import { clearFailure, showRefusal } from "../ui/notices.js";
import { isSavedReview, openSavedReview } from "./findings.js";
import { addRecord } from "./store.js";

const EXAMPLE = "game: takenoko\nplayers: 2\n\n* card plot-green-line\n…";

/** @type {import("../types.js").Screen} */
export async function showRecordForm(root, _parameters, signal) {
  const text = html("textarea", { rows: 12, required: true, spellcheck: "false", wrap: "off", placeholder: EXAMPLE });
  const decks = reviewDecks();
  const problem = html("div", { class: "problem" });

  /** @param {File | string} source */
  function submit(source) {
    fill(problem);
    clearFailure();
    openRecord(source, decks, signal).catch((error) => showRefusal(problem, error));
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    submit(text.value);
  }

  acceptDrops(submit, signal);
  const form = html(
    "form",
    { class: "panel sheet", onsubmit },
    html("h1", {}, "Review a game"),
    html("p", {}, "See where a game was won and lost: each mistake with the better move, and the luck of each draw."),
    html(
      "label",
      { class: "field" },
      "Paste a record, or drop its file or a saved review on this page",
      remembering(text, "record"),
    ),
    html("details", { open: !!decks.kept }, html("summary", {}, "It was dealt from my own decks"), decks.element),
    problem,
    html(
      "p",
      { class: "buttons" },
      html("button", { class: "primary" }, "Review"),
      fileButton("Choose a file", submit),
    ),
  );
  fill(root, form);
}

export function reviewDecks() {
  return new DeckField("review", "The file that the game was played with.");
}

/**
 * Goes to a saved review or to a record's, or throws all its faults.
 * @param {File | string} source
 * @param {DeckField} decks
 * @param {AbortSignal} signal
 */
export async function openRecord(source, decks, signal) {
  const isPasted = typeof source === "string";
  const file = isPasted ? new File([source], "The pasted text") : source;
  if (await isSavedReview(file)) {
    location.hash = await addRecord(await openSavedReview(file, signal));
    return;
  }
  const record = isPasted ? { record: source } : { recordBytes: await bytesOf(source) };
  const position = { ...record, decks: await decks.read() };
  const { verdict } = await call("RefereeService/Adjudicate", position, signal).catch((error) => {
    throw decks.blame(error);
  });
  if (verdict?.faults?.length) {
    throw new FaultyFile(isPasted ? "The pasted record" : `The record “${source.name}”`, verdict.faults);
  }
  location.hash = await addRecord({ position });
}
