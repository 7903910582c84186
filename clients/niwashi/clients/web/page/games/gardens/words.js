/** The Gardens' cards, moves and effects in words. */

import { counted, word } from "../../ui/words.js";

/**
 * @import * as api from "../../api/messages.js"
 * @import { Card, Row } from "./messages.js"
 */

/** The rules only number the four kinds of tree. The page gives each a shape and a name. */
export const TREES = ["pine", "cherry", "maple", "poplar"];

/** @type {Row[]} */
export const ROWS = ["GARDENS_ROW_A", "GARDENS_ROW_B", "GARDENS_ROW_C"];

const SCORED_IN_PLAY = ["GARDENS_SOURCE_WALKED_TREES", "GARDENS_SOURCE_FOUNTAINS", "GARDENS_SOURCE_BENCHES"];

/** @param {Row | undefined} row */
export function letterOf(row) {
  return word(row).toUpperCase();
}

/** @param {Card} card */
export function nameCard({ trees = [], fountain, bench, stream, path = [], statues = 0 } = {}) {
  const features = [
    ...trees.map((kind) => TREES[kind - 1]),
    fountain && "fountain",
    bench && "bench",
    stream && "stream",
    path.length > 0 && `path ${path.map(word).join("–")}`,
    statues > 1 ? `${statues} statues` : statues > 0 && "statue",
  ];
  return features.filter(Boolean).join(" + ");
}

/** @param {api.Move} move */
export function nameMove({ gardens: { kind, row, card, side } = {} }) {
  if (kind === "KIND_DISPLAY") return `New cards for row ${letterOf(row)}`;
  return `Row ${letterOf(row)}, ${word(side)}: ${nameCard(card)}`;
}

/** @param {string} text It names cards as a record does: "tree1+path-ns". */
export function reword(text) {
  /** @type {Record<string, string>} */
  const edges = { n: "north", e: "east", s: "south", w: "west" };
  return text
    .replaceAll(/\btree(\d)/g, (tree, kind) => TREES[kind - 1] ?? tree)
    .replaceAll(/\bpath-([nesw]+)/g, (_, ends) => `path ${[...ends].map((end) => edges[end]).join("–")}`)
    .replaceAll("+", " + ");
}

/** @param {api.Effect[]} effects */
export function tellEffects(effects) {
  const typed = effects.map(({ gardens = {} }) => gardens);
  const told = typed
    .filter(({ kind, points, source = "" }) => kind === "KIND_SCORED" && points && SCORED_IN_PLAY.includes(source))
    .map(({ points = 0, source }) => `+${counted(points, "point")} for ${word(source)}`);
  if (typed.some(({ kind }) => kind === "KIND_GAME_OVER")) told.push("the gardens are scored");
  return told.join("; ");
}
