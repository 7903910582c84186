/** A game's rules and legend: pictures, each with a few words. */

import { tell } from "./dialog.js";
import { html } from "./dom.js";

/** @import { Caption, GameView } from "../types.js" */

/**
 * A panel that says what a game's pictures stand for.
 * @param {Caption[]} captions
 */
export function legend(captions) {
  return html("section", { class: "panel legend", "aria-label": "Legend" }, captionList(captions));
}

/** @param {GameView} game */
export function rulesButton(game, label = "Rules") {
  const chapters = () =>
    game
      .drawGuide()
      .map(({ title, text, captions = [] }) =>
        html("section", { class: "guide" }, html("h3", {}, title), text && html("p", {}, text), captionList(captions)),
      );
  return html("button", { type: "button", onclick: () => tell(`How to play ${game.title}`, chapters()) }, label);
}

/** @param {Caption[]} captions */
export function captionList(captions) {
  const items = captions.map(([art, name, caption]) =>
    html("li", {}, html("span", {}, art), html("span", {}, html("b", {}, name), ` ${caption}`)),
  );
  return items.length > 0 && html("ul", { class: "captions" }, items);
}
