/** The controls under the log. */

import { call } from "../api/connect.js";
import { openBoard } from "../board/opening.js";
import { ask } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { download } from "../ui/files.js";
import { showFailure } from "../ui/notices.js";
import { PACES } from "./playback.js";

/**
 * @import { Playback } from "./playback.js"
 * @import { Sitting } from "./screen.js"
 */

/** @type {Record<string, number>} How many lines each kind of event adds to the record. */
const RECORD_LINES = {
  EVENT_KIND_MOVE: 1,
  EVENT_KIND_CHANCE: 1,
  EVENT_KIND_RESIGNATION: 1,
  EVENT_KIND_FORFEIT: 1,
  EVENT_KIND_TAKE_BACK: -1,
};

/** @param {Playback} playback */
export function paceField(playback) {
  const choices = [...PACES.keys()].map((pace) => html("option", { selected: pace === playback.pace }, pace));
  const select = html("select", { onchange: () => playback.setPace(select.value) }, choices);
  return html("label", { class: "pace" }, "Pace", select);
}

/** @param {Sitting} sitting */
export function downloadButton({ viewer, signal }) {
  async function save() {
    const { record = "", match = {} } = await call("MatchService/GetMatch", viewer, signal);
    download(`${match.game}-${match.createTime?.slice(0, 10)}.game`, record);
  }
  return html("button", { onclick: () => save().catch(showFailure) }, "Download the record");
}

/**
 * Opens the step on show in the analysis board. Only a match that `allowsAnalysis` may show it.
 * @param {Sitting} sitting
 * @param {Playback} playback
 */
export function boardButton({ feed, viewer, signal }, playback) {
  async function open() {
    const shown = feed.events.slice(0, playback.sequence);
    const played = shown.reduce((lines, { kind = "" }) => lines + (RECORD_LINES[kind] ?? 0), 0);
    const { record, match } = await call("MatchService/GetMatch", viewer, signal);
    const text = match?.reveal?.decks;
    await openBoard({ record, decks: text ? { text } : undefined }, signal, played);
  }
  return html("button", { onclick: () => open().catch(showFailure) }, "Analyse this position");
}

/** @param {Sitting} sitting */
export function resignButton({ viewer, signal }) {
  async function resign() {
    const warning = html("p", {}, "You can no longer win, and this can't be undone.");
    if (await ask("Give up this game?", "Resign", warning)) await call("MatchService/Resign", viewer, signal);
  }
  return html("button", { onclick: () => resign().catch(showFailure) }, "Resign");
}
