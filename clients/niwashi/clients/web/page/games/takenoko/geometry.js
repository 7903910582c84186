/** Where cells lie in the drawing. */

/**
 * @import { Cell, Side } from "./messages.js"
 * @typedef {{ x: number, y: number }} Point
 */

export const RADIUS = 60;
const WIDTH = Math.sqrt(3) * RADIUS;

/**
 * @param {Cell} [cell] JSON leaves the pond's zeros out.
 * @returns {Point}
 */
export function centreOf({ q = 0, r = 0 } = {}) {
  return { x: WIDTH * (q + r / 2), y: 1.5 * RADIUS * r };
}

/**
 * The middle of a side, and its slope in degrees.
 * @param {Side} side
 */
export function middleOf({ first, second }) {
  const [from, to] = [centreOf(first), centreOf(second)];
  const angle = 90 + (180 / Math.PI) * Math.atan2(to.y - from.y, to.x - from.x);
  return { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, angle };
}

/**
 * The box that holds some cells.
 * @param {(Cell | undefined)[]} cells
 * @param {number} margin
 */
export function boxAround(cells, margin) {
  const xs = cells.map((cell) => centreOf(cell).x);
  const ys = cells.map((cell) => centreOf(cell).y);
  const x = Math.min(...xs) - WIDTH / 2 - margin;
  const y = Math.min(...ys) - RADIUS - margin;
  return { x, y, width: Math.max(...xs) + WIDTH / 2 + margin - x, height: Math.max(...ys) + RADIUS + margin - y };
}

/**
 * @param {Cell} [first]
 * @param {Cell} [second]
 */
export function isSameCell(first = {}, second = {}) {
  return (first.q ?? 0) === (second.q ?? 0) && (first.r ?? 0) === (second.r ?? 0);
}
