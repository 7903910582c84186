/** A card, drawn from its features around the origin. */

import { piece } from "../../ui/art.js";
import { svg, times } from "../../ui/dom.js";
import { word } from "../../ui/words.js";

/**
 * @import { Card } from "./messages.js"
 * @typedef {[x: number, y: number, scale: number]} Spot
 */

export const CARD = 100;

/** @type {Record<string, number>} */
const TURNS = { north: 0, east: 90, south: 180, west: 270 };

/** @type {Record<string, Spot[][]>} Where one, two or three things stand, by what lies on the ground. */
const SPOTS = {
  lawn: [
    [[0, 0, 1.9]],
    [
      [-21, -14, 1.4],
      [21, 15, 1.4],
    ],
    [
      [0, -22, 1.2],
      [-24, 21, 1.2],
      [24, 21, 1.2],
    ],
  ],
  stream: [
    [[13, 0, 1.7]],
    [
      [1, -20, 1.3],
      [24, 19, 1.3],
    ],
  ],
  path: [
    [[25, -22, 1.3]],
    [
      [25, -23, 1.25],
      [-25, 23, 1.25],
    ],
  ],
};

/**
 * @param {Card} card
 * @param {boolean} isPathComplete
 */
export function drawCard({ trees = [], fountain, bench, stream, path = [], statues = 0 }, isPathComplete = false) {
  const things = [
    ...trees.map((kind) => `tree${kind}`),
    ...(fountain ? ["fountain"] : []),
    ...(bench ? ["bench"] : []),
    ...times(statues, () => "statue"),
  ];
  const spots = SPOTS[path.length > 0 ? "path" : stream ? "stream" : "lawn"]?.[things.length - 1] ?? [];
  /** @param {string} layer */
  const arms = (layer) =>
    path.map((edge) => piece(`gd-${layer}`, 0, 0, 1, { transform: `rotate(${TURNS[word(edge)]})` }));
  return svg(
    "g",
    { class: "garden-card" },
    piece("gd-lawn"),
    stream && piece("gd-stream"),
    arms("kerb"),
    arms(isPathComplete ? "path-complete" : "path"),
    things.map((thing, index) => piece(`gd-${thing}`, ...(spots[index] ?? []))),
  );
}
