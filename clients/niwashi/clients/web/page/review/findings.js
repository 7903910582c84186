/** A review's findings: from the server, and to and from a file. */

import { stream } from "../api/connect.js";
import { bytesOf, download } from "../ui/files.js";

/**
 * @import { Calls, Position, Review, ReviewBoard } from "../api/messages.js"
 *
 * @typedef {{ review: Review, boards: ReviewBoard[] }} Findings
 */

const VERSION = 1;
const LARGEST_SAVED_MIB = 2;
const SNIFFED_BYTES = 1 << 16;

/**
 * @param {Calls["AdvisorService/ReviewGame"][0]} request
 * @param {AbortSignal} signal
 * @param {HTMLProgressElement} [bar]
 * @returns {Promise<{ position: Position, findings: Findings }>}
 */
export async function fetchReview(request, signal, bar) {
  /** @type {ReviewBoard[]} */
  const boards = [];
  let position = request.position ?? {};
  for await (const update of stream("AdvisorService/ReviewGame", { ...request, includeBoards: true }, signal)) {
    const { board, progress, review } = update;
    position = update.position ?? position;
    if (review) return { position, findings: { review, boards } };
    if (board) boards[board.index ?? 0] = board;
    if (progress && bar) Object.assign(bar, { max: progress.stepsTotal ?? 1, value: progress.stepsDone ?? 0 });
  }
  throw new Error("The server ended the review without a result.");
}

/** @param {File} file The server decides whether it is a good one. */
export async function isSavedReview(file) {
  const start = (await file.slice(0, SNIFFED_BYTES).text()).replaceAll("\0", "");
  return /\.review$/i.test(file.name) || /^\W*\{.*"review_?version"/is.test(start);
}

/**
 * The server checks it against its record, and adds the boards. Nothing is searched.
 * @param {File} file
 * @param {AbortSignal} signal
 */
export async function openSavedReview(file, signal) {
  return fetchReview({ savedReview: await bytesOf(file, LARGEST_SAVED_MIB) }, signal);
}

/**
 * @param {Position} position
 * @param {Review} review
 */
export function saveReview(position, review) {
  const name = `${review.game}-${new Date().toISOString().slice(0, 10)}.review`;
  download(name, `${JSON.stringify({ reviewVersion: VERSION, position, review })}\n`);
}
