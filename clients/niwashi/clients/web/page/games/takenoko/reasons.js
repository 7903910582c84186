/** Why a button is greyed out. The server has decided that already: this only picks the fact of the table to name. */

import { word } from "../../ui/words.js";

/**
 * @import { Scene } from "../../types.js"
 * @import { Snapshot, TypedMove } from "./messages.js"
 */

/** @type {Record<string, string>} For a move that nothing else stands in the way of. */
const LAST_REASONS = {
  KIND_GARDENER: "The gardener has nowhere to go: he needs a plot in a straight line.",
  KIND_PANDA: "The panda has nowhere to go: it needs a plot in a straight line.",
  KIND_DRAW: "Your hand is full. Claim a card to make room.",
  KIND_IRRIGATE: "No side is free. A channel lies between two plots, and starts at the pond or at another channel.",
  KIND_IMPROVE: "No plot can take a chip. It needs one with no bamboo and no improvement.",
  KIND_END: "Take your actions before you end the turn.",
};

/**
 * @param {Scene} scene
 * @param {Snapshot} table
 * @param {TypedMove} move
 * @param {number | undefined} left How many of its pieces the supply holds.
 */
export function whyBarred({ moves, whyNoMoves }, { turn = {} }, { kind }, left) {
  const lastReason = LAST_REASONS[kind ?? ""] ?? "That isn't possible now.";
  if (moves.length === 0) return whyNoMoves ?? "No move can be made now.";
  if (turn.phase === "TAKENOKO_PHASE_PLACING") return "Place one of the drawn plots first.";
  if (kind === "KIND_IRRIGATE" || kind === "KIND_IMPROVE" || kind === "KIND_END") return lastReason;
  if (left === 0) return "None are left.";
  if (!turn.actionsLeft) return "You have no action left in this turn.";
  const isRepeat = turn.actions?.some((action) => word(action) === word(kind)) && word(turn.weather) !== "wind";
  return isRepeat ? "You have taken that action in this turn. Only the wind allows one twice." : lastReason;
}
