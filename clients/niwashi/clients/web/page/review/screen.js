/** The review that an address names: it is run once, with its progress on show, and then kept. */

import { call } from "../api/connect.js";
import { allowsAnalysis, openBoard } from "../board/opening.js";
import { addressOfMatch } from "../match/tickets.js";
import { tell } from "../ui/dialog.js";
import { fill, html } from "../ui/dom.js";
import { FaultyFile, faultList } from "../ui/faults.js";
import { acceptDrops } from "../ui/files.js";
import { showFailure } from "../ui/notices.js";
import { fetchReview } from "./findings.js";
import { openRecord, reviewDecks, showRecordForm } from "./form.js";
import { Report } from "./report.js";
import { findEntry, isMatchId, keepEntry } from "./store.js";

/** @import { Entry } from "./store.js" */

/** @type {import("../types.js").Screen} */
export async function showReview(root, [id], signal) {
  document.title = "Review · Niwashi";
  if (!id) return showRecordForm(root, [], signal);
  acceptDrops((file) => openRecord(file, reviewDecks(), signal).catch(showDropFailure), signal);
  const entry = isMatchId(id) ? await entryOfMatch(id, signal) : await findEntry(id);
  if (!entry) throw new Error("This browser doesn't hold that review. Review its record again.");
  if (!entry.findings) {
    const progress = html("progress", { "aria-label": "Progress of the review" });
    fill(root, progressPanel(progress, isMatchId(id) ? addressOfMatch(id) : "#/review"));
    entry.findings = (await fetchReview({ position: entry.position }, signal, progress)).findings;
    await keepEntry(entry);
  }
  const analyse = (/** @type {number} */ step) => openBoard(entry.position, signal, step).catch(showFailure);
  fill(root, new Report(id, entry.position, entry.findings, entry.isUnaided ? undefined : analyse).element);
}

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @returns {Promise<Entry>}
 */
async function entryOfMatch(id, signal) {
  const { record, match } = await call("MatchService/GetMatch", { matchId: id }, signal);
  const kept = await findEntry(id);
  const text = match?.reveal?.decks;
  if (kept && kept.position.record === record) return kept;
  return { id, position: { record, decks: text ? { text } : undefined }, isUnaided: !allowsAnalysis(match ?? {}) };
}

/** @param {unknown} error */
function showDropFailure(error) {
  if (error instanceof FaultyFile) tell("That file can't be reviewed", faultList(error));
  else showFailure(error);
}

/**
 * @param {HTMLProgressElement} progress
 * @param {string} origin The address that asked for the review.
 */
function progressPanel(progress, origin) {
  return html(
    "section",
    { class: "panel sheet" },
    html("h1", {}, "Reviewing the game"),
    html("p", { role: "status" }, "Each decision is weighed on what its player knew at the time."),
    progress,
    html("p", { class: "buttons" }, html("button", { onclick: () => location.replace(origin) }, "Cancel")),
  );
}
