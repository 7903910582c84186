/** Takes what came up at a real table: the die, the plots or the cards. */

import { fill, html } from "../ui/dom.js";
import { faceButton, faceGrid } from "../ui/editing.js";
import { redrawKeepingFocus } from "../ui/keyboard.js";

/**
 * @import { ChancePicker } from "../api/messages.js"
 * @import { Desk } from "./screen.js"
 */

/**
 * @param {Desk} desk
 * @param {ChancePicker} picker
 * @param {(notation?: string) => void} enter Without a notation, the outcome is drawn at random.
 */
export function chancePanel({ game, cards }, { prefix, size = 1, pieces = [], unseen }, enter) {
  const element = html("section", { class: "panel chance-picker", tabindex: -1, "aria-label": "What came up" });
  /** @type {string[]} */
  let picks = [];

  /** @param {string[]} words */
  function pick(words) {
    const isWhole = words.length === size;
    if (isWhole) enter([prefix, ...words].join(" "));
    // If the server refuses the outcome, it is entered afresh.
    picks = isWhole ? [] : words;
    redrawKeepingFocus(element, draw);
  }

  function draw() {
    const buttons = pieces.map(({ word = "", most = 0, alone = {} }) => {
      const count = picks.filter((each) => each === word).length;
      const button = faceButton(game.editor.faceOf(alone, cards), () => count < most && pick([...picks, word]));
      if (count > 0) button.append(html("b", { class: "count" }, count));
      return Object.assign(button, { ariaPressed: size > 1 ? String(count > 0) : null });
    });
    const header = html(
      "header",
      {},
      html("h2", {}, "What came up?", size > 1 && html("small", {}, ` ${picks.length} of ${size}`)),
      picks.length > 0 && html("button", { onclick: () => pick([]) }, "Clear"),
      picks.length === 0 && !!unseen && html("button", { onclick: () => enter(unseen) }, "Not seen"),
      html("button", { onclick: () => enter() }, "At random"),
    );
    return html("div", {}, header, faceGrid(buttons));
  }

  fill(element, draw());
  return element;
}
