/** The garden, with a target on each place where the chosen piece can be put. The server says if it may be. */

import { at, piece } from "../../../ui/art.js";
import { svg, times } from "../../../ui/dom.js";
import { faultPieces } from "../../../ui/editing.js";
import { pressable } from "../../../ui/keyboard.js";
import { leastScale, SIDE_REACH } from "../board.js";
import { along, drawGround, drawGrowth, on } from "../garden.js";
import { boxAround, isSameCell, middleOf } from "../geometry.js";
import { describePlot, nameCell } from "../words.js";
import { plotOn, toolOf } from "./tools.js";

/**
 * @import { Cell, Side } from "../messages.js"
 * @import { Bench } from "./editor.js"
 */

/** Half of the ways to a neighbour: each side is reached once. */
const ONWARD = [
  { q: 1, r: 0 },
  { q: 0, r: 1 },
  { q: 1, r: -1 },
];
/** So much ground is always on show, so that the board seldom shifts under the finger. */
const LEAST_RADIUS = 3;

/** @param {Bench} bench */
export function drawEditedGarden(bench) {
  const { table } = bench;
  const { plots = [], channels = [] } = table;
  const { reach } = toolOf(bench);
  const laid = plots.map(({ cell = {} }) => cell);
  const near = [...around({}, LEAST_RADIUS), ...laid.flatMap((cell) => around(cell, 1))];
  const ground = [...new Map(near.map((cell) => [nameCell(cell), cell])).values()];
  const cells = {
    ground: ground.filter((cell) => !isSameCell(cell, {})),
    plots: laid,
    "plots and pond": [{}, ...laid],
    sides: [],
  }[reach];
  const drawing = svg(
    "svg",
    { class: "board", role: "group", "aria-label": "The garden" },
    ground.map((cell) => on(cell, piece("tk-hex", 0, 0, 1, { class: "site" }))),
    drawGround(table, []),
    cells.map((cell) => cellTarget(bench, cell)),
    drawGrowth(table, []),
    plots.map(({ cell, chip }) => !!chip && on(cell, svg("circle", { class: "chipped", cx: -26, cy: -25, r: 19 }))),
    reach === "sides" && sidesOf(bench).map((side) => sideTarget(bench, side)),
    plots.map(({ cell }, index) => on(cell, faultPieces(bench, `takenoko.plots[${index}]`))),
    channels.map((side, index) => onSide(side, faultPieces(bench, `takenoko.channels[${index}]`))),
    on(table.gardener, at(30, -30, faultPieces(bench, "takenoko.gardener"))),
    on(table.panda, at(-30, -30, faultPieces(bench, "takenoko.panda"))),
  );
  return bench.camera.frame(drawing, { box: boxAround(ground, 4), leastScale: leastScale(reach === "sides") });
}

/**
 * The cells within some steps of one.
 * @param {Cell} centre
 * @param {number} radius
 */
function around({ q = 0, r = 0 }, radius) {
  const steps = times(2 * radius + 1, (index) => index - radius);
  return steps.flatMap((down) =>
    steps.filter((right) => Math.abs(right + down) <= radius).map((right) => ({ q: q + right, r: r + down })),
  );
}

/**
 * The sides between two plots.
 * @param {Bench} bench
 * @returns {Side[]}
 */
function sidesOf({ table }) {
  return (table.plots ?? []).flatMap(({ cell: { q = 0, r = 0 } = {} }) =>
    ONWARD.map((step) => ({ first: { q, r }, second: { q: q + step.q, r: r + step.r } })).filter(({ second }) =>
      plotOn(table, second),
    ),
  );
}

/**
 * @param {Bench} bench
 * @param {Cell} cell
 */
function cellTarget(bench, cell) {
  const tool = toolOf(bench);
  const plot = plotOn(bench.table, cell);
  const name = `${tool.name} at ${nameCell(cell)}${plot ? `. ${describePlot(plot)}` : ""}`;
  const press = () => bench.edit((table) => tool.use?.(table, cell));
  return svg(
    "g",
    { class: "target", ...pressable(nameCell(cell), name, press) },
    on(cell, piece("tk-hex", 0, 0, 1.05, { class: "reach" }), piece("tk-hex", 0, 0, 1, { class: "ring" })),
  );
}

/**
 * @param {Bench} bench
 * @param {Side} side
 */
function sideTarget(bench, side) {
  /** @param {Side} other */
  const isThis = (other) =>
    [other.first, other.second].every((cell) => isSameCell(cell, side.first) || isSameCell(cell, side.second));
  const press = () =>
    bench.edit((table) => {
      const { channels = [] } = table;
      table.channels = channels.some(isThis) ? channels.filter((other) => !isThis(other)) : [...channels, side];
    });
  const isLaid = bench.table.channels?.some(isThis) ?? false;
  const name = `Channel between ${nameCell(side.first)} and ${nameCell(side.second)}`;
  return svg(
    "g",
    { class: "target", "aria-pressed": String(isLaid), ...pressable(name, name, press) },
    along(side, "ring"),
    onSide(side, [svg("circle", { class: "reach", r: SIDE_REACH / 2 }), !isLaid && piece("ui-plus", 0, 0, 0.55)]),
  );
}

/**
 * @param {Side} side
 * @param {(SVGElement | false)[]} pieces
 */
function onSide(side, pieces) {
  const { x, y } = middleOf(side);
  return at(x, y, pieces);
}
