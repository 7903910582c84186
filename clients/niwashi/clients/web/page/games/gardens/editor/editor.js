/** The Gardens on the analysis board. The round and the turn follow from the cards. */

import { icon } from "../../../ui/art.js";
import { html } from "../../../ui/dom.js";
import { faultBadges, namedButton } from "../../../ui/editing.js";
import { letterOf, ROWS } from "../words.js";
import { drawEditedGarden } from "./garden.js";
import { faceOfCard, offerCards } from "./picker.js";

/**
 * @import { EditorView, Workshop } from "../../../types.js"
 * @import { Card, Row } from "../messages.js"
 */

/** @type {EditorView} */
export const editor = {
  help: "Tap a place in a garden or on offer, and pick its card. The turn follows from the cards.",
  blank: (snapshot) => snapshot,
  draw,
  faceOf: ({ gardens: { cards: [card = {}] = [] } = {} }) => faceOfCard(card),
  faceOfCard: (name, cards) => faceOfCard(cards.find(({ gardens }) => gardens?.name === name)?.gardens ?? {}),
};

/** @param {Workshop} workshop */
function draw(workshop) {
  const gardens = (workshop.draft.gardens?.gardens ?? []).map((garden, index) =>
    drawEditedGarden(workshop, garden, index),
  );
  const { round, rounds, toMove } = workshop.description?.snapshot?.gardens ?? {};
  const turn = round && `Round ${round} of ${rounds}${toMove ? `, seat ${toMove} to move` : ""}`;
  const others = faultBadges(workshop, "gardens", /^\.(gardens|display)\[/);
  const display = html(
    "section",
    { class: "panel display" },
    html("header", {}, html("h2", {}, "On offer"), others, html("p", { class: "prompt" }, turn || "")),
    ROWS.map((row) => displayRow(workshop, row)),
  );
  return html("div", { class: "gardens edited" }, display, html("div", { class: "estates" }, gardens));
}

/**
 * @param {Workshop} workshop
 * @param {Row} row
 */
function displayRow(workshop, row) {
  const display = workshop.draft.gardens?.display ?? [];
  const index = display.findIndex((each) => each.row === row);
  const path = `gardens.display[${index}]`;
  /** @param {(cards: Card[]) => Card[]} change */
  const edit = (change) =>
    workshop.change(({ gardens = {} }) => {
      const cards = change(gardens.display?.find((each) => each.row === row)?.cards ?? []);
      gardens.display = [...(gardens.display ?? []).filter((each) => each.row !== row), { row, cards }];
    });
  const cards = (display[index]?.cards ?? []).map((card, place) => {
    const { name, art } = faceOfCard(card);
    const remove = () =>
      edit((cards) => cards.filter((_, at) => at !== cards.findIndex((each) => each.name === card.name)));
    const faults = faultBadges(workshop, `${path}.cards[${place}]`);
    return namedButton(`Remove from offer ${letterOf(row)}: ${name}`, remove, art, faults);
  });
  const title = `Add a card to offer ${letterOf(row)}`;
  const add = () => offerCards(workshop, title, row, (card) => edit((cards) => [...cards, card]));
  return html(
    "div",
    { class: "offer-row", role: "group", "aria-label": `Offer ${letterOf(row)}` },
    html("b", {}, letterOf(row)),
    cards,
    namedButton(title, add, icon("ui-plus")),
    faultBadges(workshop, path, /^\.cards\[/),
  );
}
