/** The cards on offer. */

import { picture } from "../../ui/art.js";
import { html } from "../../ui/dom.js";
import { pointerBadges, pointersAt } from "../../ui/pointers.js";
import { barred } from "../../ui/tip.js";
import { capital } from "../../ui/words.js";
import { CARD, drawCard } from "./card.js";
import { letterOf, nameCard, ROWS } from "./words.js";

/**
 * @import { Move } from "../../api/messages.js"
 * @import { Scene } from "../../types.js"
 * @import { Card, Row, Snapshot } from "./messages.js"
 */

/** @param {Move} move */
export function choiceOf({ gardens: { row, card } = {} }) {
  return `${letterOf(row)} ${card?.name}`;
}

/**
 * @param {Scene} scene
 * @param {Snapshot} table
 */
export function drawDisplay(scene, { display = [] }) {
  const rows = ROWS.map((row) => {
    const cards = display.find((each) => each.row === row)?.cards ?? [];
    const isFresh = scene.effects.some(({ gardens }) => gardens?.kind === "KIND_TURNED_UP" && gardens.row === row);
    const buttons = cards.map((card, index) => offer(scene, row, card, index));
    const attributes = {
      class: `display-row${isFresh ? " fresh" : ""}`,
      role: "group",
      "aria-label": `Row ${letterOf(row)}`,
    };
    return html("div", attributes, html("b", {}, letterOf(row)), buttons);
  });
  const heading = html("header", {}, html("h2", {}, "On offer"), html("p", { class: "prompt" }, prompt(scene)));
  return html("section", { class: "panel display" }, heading, rows);
}

/**
 * @param {Scene} scene
 * @param {Row} row
 * @param {Card} card
 * @param {number} index
 */
function offer(scene, row, card, index) {
  const choice = choiceOf({ gardens: { row, card } });
  /** @param {Move} move */
  const takesIt = (move) => choiceOf(move) === choice;
  const isChosen = scene.choice === choice;
  const attributes = {
    class: scene.moves.length > 0 && !scene.moves.some(takesIt) ? "offer barred" : "offer",
    "aria-label": `Row ${letterOf(row)}: ${nameCard(card)}`,
    "aria-pressed": String(isChosen),
    "data-key": `${choice} ${index}`,
    ...(scene.moves.some(takesIt)
      ? { title: capital(nameCard(card)), onclick: () => scene.choose(choice) }
      : barred(`${capital(nameCard(card))}. ${whyBarred(scene, row)}`)),
  };
  return html("button", attributes, picture(CARD, CARD, drawCard(card)), pointerBadges(pointersAt(scene, takesIt)));
}

/**
 * @param {Scene} scene
 * @param {Row} row
 */
function whyBarred({ moves, whyNoMoves = "" }, row) {
  return moves.length > 0 ? `You have taken your share of row ${letterOf(row)} in this round.` : whyNoMoves;
}

/** @param {Scene} scene */
function prompt({ moves, choice }) {
  if (moves.length === 0) return "";
  return choice ? "Now pick its place" : "Pick a card";
}
