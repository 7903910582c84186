/** One player's garden: three rows around the centre board. */

import { at, piece } from "../../ui/art.js";
import { classes, html, svg, times } from "../../ui/dom.js";
import { pressable } from "../../ui/keyboard.js";
import { pointerPieces, pointersAt } from "../../ui/pointers.js";
import { seatPanel } from "../../ui/seats.js";
import { word } from "../../ui/words.js";
import { CARD, drawCard } from "./card.js";
import { choiceOf } from "./display.js";
import { letterOf, nameCard, nameMove, ROWS } from "./words.js";

/**
 * @import { Move } from "../../api/messages.js"
 * @import { Scene } from "../../types.js"
 * @import { Effect, Garden, GardenRow } from "./messages.js"
 */

const PLACES_A_SIDE = 4;
export const COLUMNS = times(PLACES_A_SIDE, (index) => [index + 1, -index - 1]).flat();
const TERRACE = 50;
const WIDTH = 2 * PLACES_A_SIDE * CARD + TERRACE;
const MARGIN = 5;
/** A target is wider than its card, for a finger on a phone. */
const REACH = 116;

/**
 * @param {Scene} scene
 * @param {Garden} garden
 */
export function drawGarden(scene, { seat = 0, rows = [], points = {} }) {
  const effects = scene.effects.map(({ gardens = {} }) => gardens).filter((effect) => effect.seat === seat);
  const isMover = scene.description.toMove === seat;
  const overlays = isMover ? allRows(rows).map((row, index) => at(0, CARD * index, offers(scene, row))) : [];
  const drawing = drawBeds(rows, effects, overlays);
  return seatPanel(scene, seat, drawing, html("small", { class: "outlook" }, outlook(scene, points)));
}

/**
 * @param {GardenRow[]} rows
 * @param {Effect[]} effects
 * @param {SVGElement[]} overlays
 */
export function drawBeds(rows, effects, overlays) {
  const box = [-WIDTH / 2 - MARGIN, -CARD / 2 - MARGIN, WIDTH + 2 * MARGIN, ROWS.length * CARD + 2 * MARGIN];
  const drawn = allRows(rows).map((row, index) => {
    const own = effects.filter((effect) => effect.row === row.row);
    return at(0, CARD * index, drawRow(row, own));
  });
  const attributes = { class: "beds", viewBox: box.join(" "), role: "group", "aria-label": "The garden" };
  return svg("svg", attributes, drawn, overlays);
}

/** @param {GardenRow[]} rows */
function allRows(rows) {
  return ROWS.map((row) => rows.find((each) => each.row === row) ?? { row });
}

/**
 * What the final scoring gave, or would give now.
 * @param {Scene} scene
 * @param {NonNullable<Garden["points"]>} points
 */
function outlook({ description }, { treeKinds = 0, streams = 0, pathways = 0, statues = 0 }) {
  const isScored = description.snapshot?.gardens?.isOver;
  if (description.isOver && !isScored) return "No final scoring: the game ended early.";
  const sources = Object.entries({ trees: treeKinds, streams, paths: pathways, statues })
    .flatMap(([source, amount]) => (amount ? [`${source} ${amount}`] : []))
    .join(", ");
  const total = html("b", {}, `+${treeKinds + streams + pathways + statues}`);
  return [isScored ? "Final scoring: " : "Final scoring so far: ", total, sources && ` (${sources})`];
}

/**
 * @param {GardenRow} row
 * @param {Effect[]} effects Those of this row.
 */
function drawRow({ row, places = [], visitor = 0 }, effects) {
  const placed = effects.find(({ kind }) => kind === "KIND_PLACED");
  const walk = effects.find(({ kind }) => kind === "KIND_WALKED");
  const cards = places.map(({ column = 0, card = {}, inCompletePathway }) => {
    const notes = [
      nameCard(card),
      inCompletePathway && "on a complete pathway",
      column === visitor && "with the visitor",
    ];
    const title = svg("title", {}, `Row ${letterOf(row)}, column ${column}: ${notes.filter(Boolean).join(", ")}`);
    const isNew = placed?.column === column;
    const drawing = [title, drawCard(card, inCompletePathway), isNew && square("newest")];
    return at(xOf(column), 0, svg("g", { class: isNew && "landing", role: "img" }, drawing));
  });
  // The visitor stands in a corner that the card leaves free.
  const isBelow = places.find(({ column }) => column === visitor)?.card?.path?.length ?? true;
  const stride = {
    class: classes("visitor", walk && "walking"),
    "--from-x": `${xOf(walk?.fromColumn ?? 0) - xOf(visitor)}px`,
  };
  return [
    COLUMNS.map((column) => at(xOf(column), 0, square("bed"))),
    [piece("gd-terrace"), svg("text", { class: "row-letter", y: -22 }, letterOf(row))],
    cards,
    [at(xOf(visitor) + (visitor ? 32 : 0), isBelow ? 32 : -32, svg("g", stride, piece("gd-visitor", 0, 0, 0.85)))],
  ];
}

/**
 * The ends of a row where the chosen card may go, and those that are pointed out.
 * @param {Scene} scene
 * @param {GardenRow} row
 */
function offers(scene, row) {
  /** @param {Move} move */
  const isHere = ({ gardens }) => gardens?.row === row.row;
  const targets = scene.moves.filter((move) => isHere(move) && choiceOf(move) === scene.choice);
  const pointed = scene.pointers
    .map(({ move }) => move)
    .filter((move) => isHere(move) && [choiceOf(move), ""].includes(scene.choice));
  return [
    targets.map((move) => at(xOfEnd(row, move), 0, target(scene, move))),
    pointed.map((move) => {
      const kinds = pointersAt(scene, (other) => isHere(other) && other.gardens?.side === move.gardens?.side);
      return at(
        xOfEnd(row, move),
        0,
        square("pointed pointer"),
        pointerPieces(kinds, 0, targets.length > 0 ? -32 : 0, 1.2),
      );
    }),
  ];
}

/**
 * @param {Scene} scene
 * @param {Move} move
 */
function target(scene, move) {
  const attributes = {
    class: classes("target", ...pointersAt(scene, ({ notation }) => notation === move.notation)),
    ...pressable(move.notation ?? "", nameMove(move), () => scene.play(move)),
  };
  const reach = svg("rect", { class: "reach", x: -REACH / 2, y: -REACH / 2, width: REACH, height: REACH });
  return svg("g", attributes, reach, drawCard(move.gardens?.card ?? {}), square("ring"), piece("ui-plus"));
}

/**
 * Just beyond the outermost card on a move's side.
 * @param {GardenRow} row
 * @param {Move} move
 */
function xOfEnd({ places = [] }, { gardens }) {
  const columns = places.map(({ column = 0 }) => column);
  return xOf(word(gardens?.side) === "left" ? Math.min(0, ...columns) - 1 : Math.max(0, ...columns) + 1);
}

/** @param {number} column */
export function xOf(column) {
  return column * CARD - (Math.sign(column) * (CARD - TERRACE)) / 2;
}

/** @param {string} style */
export function square(style) {
  return svg("rect", { class: style, x: -47, y: -47, width: 94, height: 94, rx: 7 });
}
