/** The lines of play that have been tried from one start, and the place in them that is on show. */

/**
 * @import { RecordEvent } from "../api/messages.js"
 * @import { GameView } from "../types.js"
 *
 * @typedef {object} Step
 * @property {string} line As in a record.
 * @property {number} seat 0 for chance.
 * @property {string} name
 *
 * @typedef {object} Study
 * @property {string} start A record without events.
 * @property {Step[][]} lines Each is whole, from the start.
 * @property {number} current Which line is followed.
 * @property {number} played How many of its steps are on the table.
 */

const MOST_LINES = 100;

/**
 * @param {GameView} game
 * @param {RecordEvent} event
 * @returns {Step}
 */
export function stepOf(game, { line = "", seat = 0, move }) {
  return { line, seat, name: move ? game.nameMove(move) : "Left the game" };
}

/** @param {Study} study */
export function currentLine({ lines, current }) {
  return lines[current] ?? [];
}

/**
 * The record of the position on show.
 * @param {Study} study
 */
export function recordOf(study) {
  const events = currentLine(study).slice(0, study.played);
  return events.length > 0 ? [study.start, ...events.map(({ line }) => line), ""].join("\n") : study.start;
}

/**
 * Each way on from a step of the current line, with a line that takes it. The current line's own comes first.
 * @param {Study} study
 * @param {number} played
 */
export function forksAt(study, played) {
  const stem = currentLine(study).slice(0, played);
  /** @type {Map<string, { step: Step, index: number }>} */
  const forks = new Map();
  for (const index of [study.current, ...study.lines.keys()]) {
    const steps = study.lines[index] ?? [];
    const step = steps[played];
    if (step && !forks.has(step.line) && stem.every(({ line }, at) => steps[at]?.line === line)) {
      forks.set(step.line, { step, index });
    }
  }
  return [...forks.values()];
}

/**
 * After one more step. What had been played from here stays, as another line.
 * @param {Study} study
 * @param {Step} step
 * @returns {Study}
 */
export function withStep(study, step) {
  const { lines, current, played } = study;
  const known = forksAt(study, played).find((fork) => fork.step.line === step.line);
  if (known) return { ...study, current: known.index, played: played + 1 };
  const index = played === currentLine(study).length ? current : lines.length;
  if (index >= MOST_LINES) throw new Error(`A board has at most ${MOST_LINES} lines.`);
  const line = [...currentLine(study).slice(0, played), step];
  return { ...study, lines: lines.toSpliced(index, 1, line), current: index, played: played + 1 };
}
