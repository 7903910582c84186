/** Shows the screen that the address names. Everything after the `#` stays in the browser. */

import { acceptApiKey } from "./api/key.js";
import { loadGames } from "./games/registry.js";
import { showInvitation } from "./lobby/invitation.js";
import { showLobby } from "./lobby/lobby.js";
import { showMatch } from "./match/screen.js";
import { showReview } from "./review/screen.js";
import { html } from "./ui/dom.js";
import { clearNotices, explain } from "./ui/notices.js";

/** @import { Screen } from "./types.js" */

/** @type {Map<string, Screen>} */
const SCREENS = new Map([
  ["join", showInvitation],
  ["key", acceptApiKey],
  ["match", showMatch],
  ["review", showReview],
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
  try {
    await loadGames();
    await (SCREENS.get(name) ?? showLobby)(root, parameters, signal);
  } catch (error) {
    if (!signal.aborted) root.replaceChildren(deadEnd(error));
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

addEventListener("hashchange", route);
route();
