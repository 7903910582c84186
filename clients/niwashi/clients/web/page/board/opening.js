/** The ways into the board. */

import { call } from "../api/connect.js";
import { ApiError } from "../api/errors.js";
import { findGame, GAMES } from "../games/registry.js";
import { FaultyFile } from "../ui/faults.js";
import { bytesOf } from "../ui/files.js";
import { goTo } from "./address.js";
import { stepOf } from "./lines.js";

/**
 * @import { Checked, DeckFile, Match, Position } from "../api/messages.js"
 * @import { DeckField } from "../ui/files.js"
 * @import { Board } from "./address.js"
 */

/**
 * A possible position opens to be played on, and an impossible one to be edited.
 * @param {Checked} checked
 * @param {DeckFile | undefined} decks
 * @param {number} played How many of its events to show.
 * @returns {Board}
 */
export function boardOf({ snapshot = {}, description, start = "", events = [] }, decks, played = Infinity) {
  const game = [...GAMES.keys()].find((name) => name in snapshot) ?? "";
  if (!description) return { game, decks, draft: snapshot };
  const steps = events.map((event) => stepOf(findGame(game), event));
  return { game, decks, study: { start, lines: [steps], current: 0, played: Math.min(played, steps.length) } };
}

/**
 * @param {Position} position
 * @param {AbortSignal} signal
 * @param {number} [played] How many of its events to show; by default all.
 */
export async function openBoard(position, signal, played) {
  await goTo(boardOf(await call("RefereeService/CheckPosition", { position }, signal), position.decks, played));
}

/**
 * Opens a record, a set-up or a snapshot that a person gave, or throws all its faulty lines.
 * @param {File | string} source
 * @param {DeckField} decks
 * @param {AbortSignal} signal
 */
export async function openSource(source, decks, signal) {
  const isPasted = typeof source === "string";
  const record = isPasted ? { record: source } : { recordBytes: await bytesOf(source) };
  await openBoard({ ...record, decks: await decks.read() }, signal).catch((failure) => {
    const error = decks.blame(failure);
    if (!(error instanceof ApiError) || !error.faults.some(({ line }) => line)) throw error;
    throw new FaultyFile(isPasted ? "The pasted text" : `The file “${source.name}”`, error.faults, error.faultCount);
  });
}

/**
 * While a match without hints is being played, nothing in the page leads from it to the board.
 * @param {Match} match
 */
export function allowsAnalysis({ allowHints, isOver }) {
  return Boolean(allowHints || isOver);
}
