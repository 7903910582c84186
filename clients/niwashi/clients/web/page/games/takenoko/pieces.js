/** Plots and bamboo, as the board, the cards and the buttons all draw them. */

import { at, piece } from "../../ui/art.js";
import { svg, times } from "../../ui/dom.js";
import { word } from "../../ui/words.js";
import { improvementOf } from "./words.js";

/** @import { Tile } from "./messages.js" */

export const COLOURS = /** @type {const} */ (["green", "yellow", "pink"]);
export const IMPROVEMENTS = /** @type {const} */ (["watershed", "enclosure", "fertilizer"]);
export const DECKS = /** @type {const} */ (["plot", "gardener", "panda"]);
const SECTION_HEIGHT = 15;

/**
 * A stalk that stands on the origin.
 * @param {string} colour
 * @param {number} height
 * @param {number} grown How many of its sections are new.
 */
export function stalk(colour, height, grown = 0) {
  const sections = times(height, (index) =>
    svg(
      "g",
      { class: index >= height - grown && "sprouting" },
      piece(`tk-section-${colour}`, 0, -SECTION_HEIGHT * index),
    ),
  );
  const leaves =
    height > 0 && svg("g", { class: grown > 0 && "sprouting" }, piece("tk-leaves", 0, 6 - SECTION_HEIGHT * height));
  return svg("g", {}, piece("tk-soil"), leaves, sections);
}

/**
 * A colour's emblem beside a number.
 * @param {string} colour
 * @param {string | number} count
 */
export function plaque(colour, count) {
  return svg("g", { class: "plaque" }, piece(`tk-plaque-${colour}`), svg("text", { x: 9 }, count));
}

/**
 * A plot outside the garden, with a large emblem.
 * @param {Tile} tile
 */
export function looseTile(tile) {
  const colour = word(tile.colour);
  const improvement = improvementOf(tile);
  const marks = improvement
    ? [piece(`tk-${colour}`, -21, -12, 1.1), piece(`tk-${improvement}`, 15, 13, 1.5)]
    : [piece(`tk-${colour}`, 0, 0, 1.6)];
  return at(0, 0, piece(`tk-ground-${colour}`), marks);
}
