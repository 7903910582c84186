/** What a review counts in: win probability, or expected points where there is nobody to beat. */

import { percent } from "../ui/words.js";

/**
 * @import { Judgement, Review, ReviewStep, SeatReview } from "../api/messages.js"
 *
 * @typedef {object} Measure
 * @property {string} title
 * @property {(amount: number, digits?: number) => string} format
 * @property {(amount: number) => string} nameLoss With its unit, to stand in a sentence.
 * @property {string} totalsNote What the totals mean.
 * @property {(review: Review) => number[][]} curve For each board, by seat.
 * @property {(curve: number[][]) => number[]} ticks The lowest first.
 * @property {(judged: Judgement | SeatReview) => number} loss
 * @property {(step: ReviewStep) => number[]} luck By seat.
 * @property {(seat: SeatReview) => number} totalLuck
 */

/** @type {Measure} */
const WIN_PROBABILITY = {
  title: "Chance of winning",
  format: (share, digits = 1) => percent(share, digits),
  nameLoss: (share) => `${percent(share, 1)} in the chance of winning`,
  totalsNote:
    "Given away adds up the chance of winning that each move lost against the best one. It can pass 100%, " +
    "because the others' mistakes give chances back. Luck is the chance that the rolls and draws brought.",
  curve: ({ initialWinProbabilities = [], steps = [] }) => [
    initialWinProbabilities,
    ...steps.map(({ winProbabilities = [] }) => winProbabilities),
  ],
  ticks: () => [0, 0.5, 1],
  loss: ({ loss = 0 }) => loss,
  luck: ({ luck }) => luck?.winProbabilities ?? [],
  totalLuck: ({ luck = 0 }) => luck,
};

/** @type {Measure} */
const POINTS = {
  title: "Expected points",
  format: (points, digits = 1) => points.toFixed(digits),
  nameLoss: (points) => `${points.toFixed(1)} points of the expected final score`,
  totalsNote:
    "Given away adds up the expected final points that each move lost against the best one. " +
    "Luck is the points that the draws brought.",
  curve: ({ steps = [] }) => [steps[0], ...steps].map((step) => step?.expectedPoints ?? [0]),
  ticks(curve) {
    const lowest = 10 * Math.floor(Math.min(...curve.flat()) / 10);
    const highest = 10 * Math.floor(Math.max(...curve.flat()) / 10) + 10;
    return [lowest, (lowest + highest) / 2, highest];
  },
  loss: ({ pointsLoss = 0 }) => pointsLoss,
  luck: ({ luck }) => luck?.points ?? [],
  totalLuck: ({ pointsLuck = 0 }) => pointsLuck,
};

/** @param {Review} review */
export function measureOf({ seats = [] }) {
  return seats.length > 1 ? WIN_PROBABILITY : POINTS;
}
