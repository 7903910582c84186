/** Badges on the moves that are pointed out: a star for the advised one, and an arrow for the one played. */

import { icon, piece } from "./art.js";
import { html } from "./dom.js";

/**
 * @import { Move } from "../api/messages.js"
 * @import { Pointer, Scene } from "../types.js"
 */

/**
 * The ways in which moves that pass a test are pointed out.
 * @param {Scene} scene
 * @param {(move: Move) => boolean} isWanted
 */
export function pointersAt({ pointers }, isWanted) {
  return [...new Set(pointers.filter(({ move }) => isWanted(move)).map(({ kind }) => kind))];
}

/**
 * Badges for a corner of a button.
 * @param {Pointer["kind"][]} kinds
 */
export function pointerBadges(kinds) {
  const badges = kinds.map((kind) => html("span", { role: "img", "aria-label": `(${kind})` }, icon(`ui-${kind}`)));
  return kinds.length > 0 && html("span", { class: "pointers" }, badges);
}

/**
 * The same badges, side by side in a drawing.
 * @param {Pointer["kind"][]} kinds
 * @param {number} x
 * @param {number} y
 */
export function pointerPieces(kinds, x, y, scale = 1) {
  return kinds.map((kind, index) =>
    piece(`ui-${kind}`, x + 32 * scale * (index - (kinds.length - 1) / 2), y, scale, { class: "pointer" }),
  );
}
