/** Messages that float over the page: a failure, or a lost connection. */

import { Unreachable, untilReachable } from "../api/errors.js";
import { fill, html } from "./dom.js";
import { FaultyFile, faultList } from "./faults.js";
import { sentence } from "./words.js";

/** @param {unknown} error */
export function explain(error) {
  return sentence(error instanceof Error ? error.message : String(error));
}

/** @param {unknown} error A call that was cancelled on purpose is no failure, and isn't shown. */
export function showFailure(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  const dismiss = html("button", { onclick: clearFailure }, "Dismiss");
  const notice = html("p", { id: "failure", role: "alert" }, explain(error), dismiss);
  clearFailure();
  post(notice);
  if (error instanceof Unreachable) untilReachable(() => notice.isConnected).then(() => notice.remove());
}

/**
 * Shows why a form was refused. A file's faults stay in the form, to be read while it is corrected.
 * @param {HTMLElement} place
 * @param {unknown} error
 */
export function showRefusal(place, error) {
  if (!(error instanceof FaultyFile)) return showFailure(error);
  fill(place, faultList(error));
  place.scrollIntoView({ block: "nearest" });
}

export function clearFailure() {
  document.getElementById("failure")?.remove();
}

export function showReconnecting() {
  if (document.getElementById("reconnecting")) return;
  post(
    html("p", { id: "reconnecting", role: "alert" }, "The server isn't answering. Your game is saved. Reconnecting…"),
  );
}

export function clearReconnecting() {
  document.getElementById("reconnecting")?.remove();
}

export function clearNotices() {
  clearFailure();
  clearReconnecting();
}

/** @param {HTMLElement} notice */
function post(notice) {
  document.getElementById("notices")?.append(notice);
}
