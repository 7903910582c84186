/** Picks a card: from its row's deck, or put together from its features, since a real box may hold others. */

import { icon, picture } from "../../../ui/art.js";
import { fill, html } from "../../../ui/dom.js";
import { faceButton, faceGrid, namedButton, offer } from "../../../ui/editing.js";
import { capital, word } from "../../../ui/words.js";
import { CARD, drawCard } from "../card.js";
import { nameCard, TREES } from "../words.js";

/**
 * @import { Face, Workshop } from "../../../types.js"
 * @import { Card, Row } from "../messages.js"
 */

const EDGES = /** @type {const} */ ([
  "GARDENS_EDGE_NORTH",
  "GARDENS_EDGE_EAST",
  "GARDENS_EDGE_SOUTH",
  "GARDENS_EDGE_WEST",
]);

/**
 * @param {Card} card
 * @returns {Face}
 */
export function faceOfCard(card) {
  return { word: card.name, name: capital(nameCard(card)), art: picture(CARD, CARD, drawCard(card)) };
}

/**
 * @param {Workshop} workshop
 * @param {string} title
 * @param {Row | undefined} row
 * @param {(card: Card) => void} take
 * @param {Record<string, () => void>} more Other things to do, by their buttons' labels.
 */
export function offerCards({ cards }, title, row, take, more = {}) {
  offer(title, (closing) => {
    /** @param {Card} card */
    const taking = (card) => closing(() => take(card));
    const deck = cards.map(({ gardens = {} }) => gardens).filter((card) => card.deck === row);
    const buttons = Object.entries(more).map(([label, act]) =>
      html("button", { type: "button", onclick: closing(act) }, label),
    );
    return [
      buttons.length > 0 && html("p", { class: "buttons" }, buttons),
      faceGrid(deck.map((card) => faceButton(faceOfCard(card), taking({ name: card.name })))),
      html("h3", {}, "Another card"),
      composer((card) => taking(card)()),
    ];
  });
}

/** @param {(card: Card) => void} take */
function composer(take) {
  /** @type {Card} */
  let card = {};
  const result = html("div", { class: "faces" });
  /** @param {Card} other */
  function show(other) {
    card = other;
    const face = { ...faceOfCard(card), name: "Use this card", caption: "Use this" };
    const clear = namedButton("Start again", () => show({}), icon("ui-cross"));
    fill(result, nameCard(card) !== "" && [faceButton(face, () => take(card)), clear]);
  }
  /** @type {(name: string, alone: Card, add: () => Card) => HTMLElement} */
  const feature = (name, alone, add) =>
    namedButton(`Add ${name}`, () => show({ ...card, ...add() }), faceOfCard(alone).art);
  const features = [
    ...TREES.map((name, index) =>
      feature(`a ${name}`, { trees: [index + 1] }, () => ({ trees: [...(card.trees ?? []), index + 1].sort() })),
    ),
    ...["fountain", "bench", "stream"].map((name) => feature(`a ${name}`, { [name]: true }, () => ({ [name]: true }))),
    feature("a statue", { statues: 1 }, () => ({ statues: (card.statues ?? 0) + 1 })),
    ...EDGES.map((edge) =>
      feature(`a path to the ${word(edge)}`, { path: [edge] }, () => ({
        path: EDGES.filter((each) => each === edge || card.path?.includes(each)),
      })),
    ),
  ];
  return html("div", { class: "composer" }, html("div", { class: "features" }, features), result);
}
