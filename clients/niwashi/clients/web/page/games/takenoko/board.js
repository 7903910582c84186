/** The garden in its frame, with the places that can be picked or are pointed out. */

import { piece } from "../../ui/art.js";
import { classes, svg } from "../../ui/dom.js";
import { pressable } from "../../ui/keyboard.js";
import { pointerPieces, pointersAt } from "../../ui/pointers.js";
import { along, drawGround, drawGrowth, on } from "./garden.js";
import { boxAround, centreOf, isSameCell, middleOf } from "./geometry.js";
import { describePlot, nameMove } from "./words.js";

/**
 * @import { Move } from "../../api/messages.js"
 * @import { Scene } from "../../types.js"
 * @import { Effect, Snapshot } from "./messages.js"
 */

const MARGIN = 12;
/** The pixels that a finger needs, and how wide a cell and a side are as targets. */
const FINGER = 44.5;
const CELL_WIDTH = 100;
export const SIDE_REACH = 52;
/** Cells that are always in the frame, so that the first plots aren't drawn huge. */
const LEAST_FRAME = [
  { q: -2, r: 1 },
  { q: 2, r: -1 },
];

/**
 * @param {Scene} scene
 * @param {Snapshot} table
 * @param {Move[]} targets The moves that a click on the garden can complete now.
 */
export function drawBoard(scene, table, targets) {
  const canGrow = !scene.description.isOver && (table.supply?.plots || table.turn?.drawn?.length);
  const sites = canGrow ? (table.sites ?? []) : [];
  const cells = [...LEAST_FRAME, ...(table.plots ?? []).map(({ cell }) => cell), ...sites];
  const effects = scene.effects.map(({ takenoko = {} }) => takenoko);
  // A star on a place would mislead while another piece is chosen to go there.
  const pointed = scene.pointers
    .map(({ move }) => move)
    .filter((move) => targets.length === 0 || targets.some(({ notation }) => notation === move.notation));
  const drawing = svg(
    "svg",
    { class: "board", role: "group", "aria-label": "The garden" },
    sites.map((cell) => on(cell, piece("tk-hex", 0, 0, 1, { class: "site" }))),
    drawGround(table, effects),
    targets.length === 0 && traces(effects),
    targets.filter(isOnCell).map((move) => target(scene, table, move)),
    drawGrowth(table, effects),
    shade(table, targets),
    targets.filter((move) => !isOnCell(move)).map((move) => target(scene, table, move)),
    pointed.map((move) => pointer(scene, move)),
  );
  const touched = effects.flatMap(({ cell, side }) => cell ?? side?.first ?? []);
  const subject = [pointed.flatMap(cellsOf), targets.flatMap(cellsOf), touched].find(({ length }) => length > 0);
  return scene.camera.frame(drawing, {
    box: boxAround(cells, MARGIN),
    leastScale: leastScale(!targets.every(isOnCell)),
    subject: subject && boxAround(subject, MARGIN),
  });
}

/** @param {boolean} hasSides Some targets are sides, which are smaller than cells. */
export function leastScale(hasSides) {
  const needsRoom = hasSides && matchMedia("(any-pointer: coarse), (width < 34rem)").matches;
  return FINGER / (needsRoom ? SIDE_REACH : CELL_WIDTH);
}

/** @param {Move} move */
function cellsOf({ takenoko: { cell, side } = {} }) {
  return side ? [side.first, side.second] : cell ? [cell] : [];
}

/**
 * @param {Scene} scene
 * @param {Snapshot} table
 * @param {Move} move
 */
function target(scene, { plots = [] }, move) {
  const { cell, side } = move.takenoko ?? {};
  const plot = cell && plots.find((each) => isSameCell(each.cell, cell));
  const name = plot ? `${nameMove(move)}. ${describePlot(plot)}` : nameMove(move);
  const attributes = {
    class: classes("target", ...pointersAt(scene, ({ notation }) => notation === move.notation)),
    ...pressable(move.notation ?? "", name, () => scene.play(move)),
  };
  const tooltip = svg("title", {}, nameMove(move));
  if (side) {
    const { x, y } = middleOf(side);
    const reach = svg("circle", { class: "reach", cx: x, cy: y, r: SIDE_REACH / 2 });
    return svg("g", attributes, tooltip, reach, along(side, "ring"), piece("ui-plus", x, y, 0.8));
  }
  const isEmpty = move.takenoko?.kind === "KIND_PLACE";
  return svg(
    "g",
    attributes,
    tooltip,
    on(cell, piece("tk-hex", 0, 0, 1.1, { class: "reach" }), piece("tk-hex", 0, 0, 1, { class: "ring" })),
    isEmpty && on(cell, piece("ui-plus", 0, 0, 0.8)),
  );
}

/**
 * What the last event touched, and the way that a pawn came.
 * @param {Effect[]} effects
 */
function traces(effects) {
  return effects.map(({ cell, fromCell }) => {
    if (!cell) return false;
    const [from, to] = [centreOf(fromCell), centreOf(cell)];
    const trail = fromCell && svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y });
    return svg("g", { class: "trace" }, trail, on(cell, piece("tk-hex", 0, 0, 0.97)));
  });
}

/**
 * Darkens the cells that can't be picked, so that those that can stand out.
 * @param {Snapshot} table
 * @param {Move[]} targets
 */
function shade({ plots = [] }, targets) {
  const cells = [{}, ...plots.map(({ cell }) => cell)];
  const barred = cells.filter(
    (cell) => !targets.some((move) => isOnCell(move) && isSameCell(move.takenoko?.cell, cell)),
  );
  return barred.length < cells.length && barred.map((cell) => on(cell, piece("tk-hex", 0, 0, 1, { class: "shade" })));
}

/** @param {Move} move */
function isOnCell({ takenoko }) {
  return Boolean(takenoko?.cell);
}

/**
 * @param {Scene} scene
 * @param {Move} move
 */
function pointer(scene, move) {
  const place = placeOf(move);
  if (!place) return false;
  const kinds = pointersAt(scene, (other) => placeOf(other)?.x === place.x && placeOf(other)?.y === place.y);
  const { cell, side } = move.takenoko ?? {};
  const outline = side ? along(side, "pointed") : on(cell, piece("tk-hex", 0, 0, 1, { class: "pointed" }));
  return svg("g", { class: "pointer" }, outline, pointerPieces(kinds, place.x, place.y - (side ? 0 : 44), 1.1));
}

/** @param {Move} move */
function placeOf({ takenoko: { cell, side } = {} }) {
  return side ? middleOf(side) : cell && centreOf(cell);
}
