/** Shows the screen that the address names. Everything after the `#` stays in the browser. */

import { Unreachable, untilReachable } from "./api/errors.js";
import { acceptApiKey } from "./api/key.js";
import { showBoard } from "./board/screen.js";
import { loadGames } from "./games/registry.js";
import { showInvitation } from "./lobby/invitation.js";
import { showLobby } from "./lobby/lobby.js";
import { showMatch } from "./match/screen.js";
import { acceptSeat } from "./match/sharing.js";
import { showReview } from "./review/screen.js";
import { closeDialogs } from "./ui/dialog.js";
import { html } from "./ui/dom.js";
import { ignoreHeldKeys } from "./ui/keyboard.js";
import { clearNotices, explain } from "./ui/notices.js";
import { dismissTips, hideTip } from "./ui/tip.js";

/** @import { Screen } from "./types.js" */

/** @type {Map<string, Screen>} */
const SCREENS = new Map([
  ["board", showBoard],
  ["join", showInvitation],
  ["key", acceptApiKey],
  ["match", showMatch],
  ["review", showReview],
  ["seat", acceptSeat],
]);

let visit = new AbortController();

async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [name = "", ...parameters] = location.hash.split("/").slice(1);
  const root = html("div", { class: "screen" }, html("p", { class: "loading" }, "Loading…"));
  document.querySelector("main")?.replaceChildren(root);
  document.title = "Niwashi";
  clearNotices();
  closeDialogs();
  hideTip();
  try {
    await loadGames();
    await (SCREENS.get(name) ?? showLobby)(root, parameters, signal);
  } catch (error) {
    if (signal.aborted) return;
    root.replaceChildren(deadEnd(error));
    if (!(error instanceof Unreachable)) return;
    await untilReachable(() => !signal.aborted);
    if (!signal.aborted) route();
  }
}

/** @param {unknown} error */
function deadEnd(error) {
  return html(
    "section",
    { class: "panel sheet" },
    html("h1", {}, "This page can't be shown"),
    html("p", { role: "alert" }, explain(error)),
    html(
      "p",
      { class: "buttons" },
      html("button", { class: "primary", onclick: () => location.reload() }, "Try again"),
      html("a", { class: "button", href: "#/" }, "New game"),
    ),
  );
}

dismissTips();
ignoreHeldKeys();
addEventListener("hashchange", route);
route();
