/** The games that the page can draw. A game has one folder here, and one entry below. */

import { loadArt } from "../ui/art.js";
import { html } from "../ui/dom.js";
import { gardens } from "./gardens/game.js";
import { takenoko } from "./takenoko/game.js";

/** @import { GameView } from "../types.js" */

/** @type {Map<string, GameView>} By the name that the API uses. */
export const GAMES = new Map([
  ["takenoko", takenoko],
  ["gardens", gardens],
]);

/** @type {Promise<unknown> | undefined} */
let loading;

/** @param {string | undefined} name */
export function findGame(name) {
  const game = GAMES.get(name ?? "");
  if (!game) throw new Error(`This page can't draw the game "${name}".`);
  return game;
}

/** Loads the art and the styles, once. */
export function loadGames() {
  loading ??= Promise.all([
    loadArt(new URL("../ui/art.svg", import.meta.url)),
    ...[...GAMES.values()].flatMap(({ folder }) => [
      loadArt(new URL("art.svg", folder)),
      loadStyle(new URL("style.css", folder)),
    ]),
  ]);
  return loading;
}

/** @param {URL} address */
function loadStyle(address) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`The server has no ${address.pathname}.`));
    document.head.append(html("link", { rel: "stylesheet", href: address.href, onload, onerror }));
  });
}
