/** The hand. Each card is a picture of its goal, drawn from the server's description of it. */

import { at, icon, picture, piece } from "../../ui/art.js";
import { classes, html, svg, times } from "../../ui/dom.js";
import { pointerBadges, pointersAt } from "../../ui/pointers.js";
import { explaining } from "../../ui/tip.js";
import { counted, sentence, word } from "../../ui/words.js";
import { boxAround, centreOf } from "./geometry.js";
import { COLOURS, looseTile, plaque, stalk } from "./pieces.js";

/**
 * @import { Scene } from "../../types.js"
 * @import { BambooGoal, Card, PatternPlot, Sections, Snapshot } from "./messages.js"
 */

const PICTURE = 110;

/**
 * @param {Scene} scene
 * @param {string} name
 * @returns {Card}
 */
export function findCard({ description }, name) {
  return description.snapshot?.takenoko?.cards?.find((card) => card.name === name) ?? { name };
}

/** @param {Card} card */
export function describeCard({ name = "", text = name, points = 0 }) {
  return `${sentence(text)} ${counted(points, "point")}.`;
}

/**
 * @param {Scene} scene
 * @param {Snapshot} table
 */
export function drawHand(scene, { players = [] }) {
  const { viewer = 0 } = scene.description;
  if (!viewer) return false;
  const { hand = [], met = [], hidden = {} } = players[viewer - 1] ?? {};
  const owner = viewer === scene.ownSeat ? "Your cards" : `Cards of ${scene.players[viewer - 1]?.name}`;
  const cards = hand.map((name, index) => drawCard(scene, findCard(scene, name), index, met.includes(name)));
  const none = Object.values(hidden).some(Boolean) ? "The cards in hand are unseen" : "No cards in hand";
  const content = cards.length > 0 ? cards : html("p", {}, none);
  return html("section", { class: "panel hand", "aria-label": owner }, content);
}

/**
 * A card that can't be claimed is a button too: it shows its goal in words, which a finger can't get by hovering.
 * @param {Scene} scene
 * @param {Card} card
 * @param {number} index
 * @param {boolean} isMet
 */
function drawCard(scene, card, index, isMet) {
  /** @type {(move: Scene["moves"][number]) => boolean} */
  const claimsIt = ({ takenoko }) => takenoko?.kind === "KIND_CLAIM" && takenoko.card === card.name;
  const claim = scene.moves.find(claimsIt);
  const attributes = {
    class: classes("card", word(card.deck), claim ? "claimable" : "telling", isMet && "met"),
    "aria-label": `${claim ? "Claim: " : ""}${describeCard(card)}`,
    "data-key": `card ${card.name} ${index}`,
    ...(claim ? { title: describeCard(card), onclick: () => scene.play(claim) } : explaining(describeCard(card))),
  };
  return html(
    "button",
    attributes,
    html(
      "span",
      { class: "card-head" },
      icon(`tk-${word(card.deck).replace("plot", "plots")}`),
      html("b", {}, card.points),
    ),
    goalPicture(card),
    html("span", { class: "card-foot" }, claim ? "Claim!" : isMet ? "Met" : card.name?.split("-").slice(1).join(" ")),
    pointerBadges(pointersAt(scene, claimsIt)),
  );
}

/** @param {Card} card */
export function goalPicture(card) {
  return picture(PICTURE, PICTURE, drawGoal(card));
}

/** @param {Card} card */
function drawGoal({ pattern = [], bamboo, sections = {} }) {
  if (pattern.length > 0) return drawPattern(pattern);
  return bamboo ? drawBamboo(bamboo) : drawMeal(sections);
}

/** @param {PatternPlot[]} pattern */
function drawPattern(pattern) {
  const cells = pattern.map(({ cell }) => cell);
  const { x, y, width, height } = boxAround(cells, 6);
  const tiles = pattern
    .map(({ cell, colour }) => ({ ...centreOf(cell), colour }))
    .sort((first, second) => first.y - second.y)
    .map((plot) => at(plot.x, plot.y, looseTile({ colour: plot.colour })));
  const scale = PICTURE / Math.max(width, height);
  return svg("g", { transform: `scale(${scale}) translate(${-x - width / 2} ${-y - height / 2})` }, tiles);
}

/** @param {BambooGoal} goal */
function drawBamboo({ colour, plots = 1, height = 0, improvement }) {
  const scale = Math.min(1, 2.8 / plots);
  const needed = word(improvement);
  const shift = needed ? 14 : -3;
  const stalks = times(plots, (index) => at(34 * (index - (plots - 1) / 2), 0, stalk(word(colour), height)));
  return [
    svg("g", { transform: `translate(${shift} 28) scale(${scale})` }, stalks),
    at(shift, 41, svg("g", { transform: "scale(1.1)" }, plaque(word(colour), height))),
    needed && piece(`tk-${needed}`, -28, 4, 1.15),
  ];
}

/** @param {Sections} sections */
function drawMeal(sections) {
  const eaten = COLOURS.flatMap((colour) => times(sections[colour] ?? 0, () => colour));
  const portions = eaten.map((colour, index) => piece(`tk-portion-${colour}`, 36 * (index - (eaten.length - 1) / 2)));
  return [piece("tk-panda", 0, -28, 1.3), ...portions];
}
