/** The controls under the log. */

import { call } from "../api/connect.js";
import { ask } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { download } from "../ui/files.js";
import { showFailure } from "../ui/notices.js";
import { PACES } from "./playback.js";

/**
 * @import { Playback } from "./playback.js"
 * @import { Sitting } from "./screen.js"
 */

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

/** @param {Sitting} sitting */
export function resignButton({ viewer, signal }) {
  async function resign() {
    const warning = html("p", {}, "You can no longer win, and this can't be undone.");
    if (await ask("Give up this game?", "Resign", warning)) await call("MatchService/Resign", viewer, signal);
  }
  return html("button", { onclick: () => resign().catch(showFailure) }, "Resign");
}
