/** Takenoko's moves, effects and plots in words. */

import { capital, counted, listed, word } from "../../ui/words.js";

/**
 * @import * as api from "../../api/messages.js"
 * @import { Cell, Effect, Plot, Tile, TypedMove } from "./messages.js"
 */

/** @param {Cell} [cell] */
export function nameCell({ q = 0, r = 0 } = {}) {
  return `${q},${r}`.replaceAll("-", "−");
}

/**
 * A plot's improvement, or empty if it has none.
 * @param {Tile} tile
 */
export function improvementOf({ improvement }) {
  return word(improvement).replace("plain", "");
}

/** @param {Tile} tile */
export function nameTile(tile) {
  return [word(tile.colour), improvementOf(tile)].filter(Boolean).join(" ");
}

/** @param {Plot} plot */
export function describePlot(plot) {
  const state = `${plot.irrigated ? "irrigated" : "dry"}, bamboo ${plot.height ?? 0} high`;
  return `${capital(nameTile(plot))} plot at ${nameCell(plot.cell)}, ${state}`;
}

/** @param {string} name "plot-green-line" gives "plot card “green line”". */
function nameCard(name = "") {
  const [deck, ...goal] = name.split("-");
  return `${deck} card “${goal.join(" ")}”`;
}

/** @type {Record<string, (move: TypedMove) => string>} */
const MOVES = {
  KIND_PLOTS: () => "Draw plots",
  KIND_CHANNEL: () => "Take a channel",
  KIND_GARDENER: ({ cell }) => `Gardener to ${nameCell(cell)}`,
  KIND_PANDA: ({ cell }) => `Panda to ${nameCell(cell)}`,
  KIND_DRAW: ({ deck }) => `Draw a ${word(deck)} card`,
  KIND_PLACE: ({ tile = {}, cell }) => `Place the ${nameTile(tile)} plot at ${nameCell(cell)}`,
  KIND_IRRIGATE: ({ side }) => `Lay a channel between ${nameCell(side?.first)} and ${nameCell(side?.second)}`,
  KIND_IMPROVE: ({ improvement, cell }) => `Put the ${word(improvement)} on ${nameCell(cell)}`,
  KIND_CLAIM: ({ card }) => `Claim the ${nameCard(card)}`,
  KIND_RAIN: ({ cell }) => `Rain on ${nameCell(cell)}`,
  KIND_STORM: ({ cell }) => `Frighten the panda to ${nameCell(cell)}`,
  KIND_SKIP: () => "Let the weather pass",
  KIND_TAKE: ({ improvement }) => `Take the ${word(improvement)} chip`,
  KIND_CHOOSE: ({ weather }) => `Choose ${word(weather)}`,
  KIND_END: () => "End the turn",
  KIND_CARD: ({ card }) => (card === "?" ? "A secret card is drawn" : `The ${nameCard(card)} is drawn`),
  KIND_WEATHER: ({ weather }) => `The die shows ${word(weather)}`,
  KIND_TILES: ({ tiles = [] }) =>
    tiles[0]?.unseen ? `${counted(tiles.length, "plot")} drawn` : `Plots drawn: ${tiles.map(nameTile).join(", ")}`,
};

/** @param {api.Move} move */
export function nameMove({ takenoko = {}, notation = "" }) {
  return MOVES[takenoko.kind ?? ""]?.(takenoko) ?? notation;
}

/** @param {string} text A line may break after a hyphen, but not after a minus sign. */
export function reword(text) {
  return text.replaceAll(/-(?=\d)/g, "−");
}

/** @type {Record<string, (effect: Effect) => string>} */
const EFFECTS = {
  KIND_IRRIGATED: ({ cell }) => `${nameCell(cell)} is irrigated`,
  KIND_EATEN: ({ colour }) => `it eats a ${word(colour)} section`,
  KIND_SCORED: ({ points = 0 }) => `+${counted(points, "point")}`,
  KIND_EMPEROR: ({ points }) => `the Emperor arrives (+${points}): last turns`,
};

/** @param {api.Effect[]} effects */
export function tellEffects(effects) {
  const typed = effects.map(({ takenoko = {} }) => takenoko);
  const told = typed.flatMap((effect) => EFFECTS[effect.kind ?? ""]?.(effect) ?? []);
  const grown = typed.filter(({ kind }) => kind === "KIND_GREW").map(({ cell }) => nameCell(cell));
  if (grown.length > 0) told.push(`bamboo grows on ${grown.length > 2 ? `${grown.length} plots` : listed(grown)}`);
  return told.join("; ");
}
