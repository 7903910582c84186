/** Reviewing a game: take a record, show the progress, and hand over to the report. */

import { call, stream } from "../api/connect.js";
import { fill, html } from "../ui/dom.js";
import { explain } from "../ui/notices.js";
import { RecordForm } from "./form.js";
import { Report } from "./report.js";

/** @import { Position, ReviewBoard } from "../api/messages.js" */

/** @type {import("../types.js").Screen} */
export async function showReview(root, [matchId], signal) {
  document.title = "Review · Niwashi";
  const form = new RecordForm(review, signal);
  let attempt = new AbortController();

  /** @param {Position} position */
  async function review(position) {
    attempt.abort();
    attempt = new AbortController();
    const running = AbortSignal.any([signal, attempt.signal]);
    const progress = html("progress", { "aria-label": "Progress of the review" });
    fill(root, progressPanel(progress, showForm));
    try {
      const { review, boards } = await fetchReview(position, progress, running);
      fill(root, new Report(review, boards, showForm).element);
    } catch (error) {
      if (!running.aborted) showForm(explain(error));
    }
  }

  function showForm(problem = "") {
    attempt.abort();
    form.showProblem(problem);
    fill(root, form.element);
  }

  if (!matchId) return showForm();
  const { record, match } = await call("MatchService/GetMatch", { matchId }, signal);
  const text = match?.reveal?.decks;
  await review({ record, decks: text ? { text } : undefined });
}

/**
 * @param {Position} position
 * @param {HTMLProgressElement} bar
 * @param {AbortSignal} signal
 */
async function fetchReview(position, bar, signal) {
  /** @type {ReviewBoard[]} */
  const boards = [];
  const updates = stream("AdvisorService/ReviewGame", { position, includeBoards: true }, signal);
  for await (const { board, progress, review } of updates) {
    if (review) return { review, boards };
    if (board) boards[board.index ?? 0] = board;
    if (progress) Object.assign(bar, { max: progress.stepsTotal ?? 1, value: progress.stepsDone ?? 0 });
  }
  throw new Error("The server ended the review without a result.");
}

/**
 * @param {HTMLProgressElement} progress
 * @param {() => void} cancel
 */
function progressPanel(progress, cancel) {
  return html(
    "section",
    { class: "panel sheet" },
    html("h1", {}, "Reviewing the game"),
    html("p", { role: "status" }, "Each decision is weighed on what its player knew at the time."),
    progress,
    html("p", { class: "buttons" }, html("button", { onclick: () => cancel() }, "Cancel")),
  );
}
