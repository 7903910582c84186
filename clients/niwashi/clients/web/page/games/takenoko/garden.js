/** What lies and stands in the garden. */

import { at, piece } from "../../ui/art.js";
import { classes, svg } from "../../ui/dom.js";
import { word } from "../../ui/words.js";
import { centreOf, isSameCell, middleOf, RADIUS } from "./geometry.js";
import { plaque, stalk } from "./pieces.js";
import { describePlot, improvementOf, nameCell } from "./words.js";

/**
 * @import { Child } from "../../ui/dom.js"
 * @import { Cell, Effect, Plot, Side, Snapshot } from "./messages.js"
 */

/**
 * @param {Snapshot} table
 * @param {Effect[]} effects
 */
export function drawGround({ plots = [] }, effects) {
  /** @type {{ cell?: Cell, drawing: SVGElement }[]} */
  const grounds = plots.map((plot) => ({
    cell: plot.cell,
    drawing: ground(plot, !!effectOn(effects, "KIND_PLACED", plot.cell)),
  }));
  grounds.push({ drawing: piece("tk-pond", 0, 0, 1, { role: "img", "aria-label": "The pond, at 0,0" }) });
  // A plot's edge is hidden by the plot in front of it.
  grounds.sort((first, second) => (first.cell?.r ?? 0) - (second.cell?.r ?? 0));
  return grounds.map(({ cell, drawing }) => on(cell, drawing));
}

/**
 * Everything that lies or stands on the ground.
 * @param {Snapshot} table
 * @param {Effect[]} effects
 */
export function drawGrowth({ plots = [], channels = [], panda, gardener }, effects) {
  const laid = effects.find(({ kind }) => kind === "KIND_CHANNEL_LAID")?.side;
  return [
    channels.map(channel),
    laid ? [along(laid, "ripple")] : [],
    plots.map((plot) => on(plot.cell, growth(plot, effectOn(effects, "KIND_GREW", plot.cell)?.count))),
    [
      pawn("panda", -31, panda, effectOn(effects, "KIND_PANDA_MOVED", panda)),
      pawn("gardener", 30, gardener, effectOn(effects, "KIND_GARDENER_MOVED", gardener)),
    ],
    effects.filter(({ kind }) => kind === "KIND_EATEN").map(morsel),
  ];
}

/**
 * @param {Effect[]} effects
 * @param {Effect["kind"]} kind
 * @param {Cell | undefined} cell
 */
function effectOn(effects, kind, cell) {
  return effects.find((effect) => effect.kind === kind && isSameCell(effect.cell, cell));
}

/**
 * @param {Plot} plot
 * @param {boolean} isNew
 */
function ground(plot, isNew) {
  return svg(
    "g",
    { class: classes("plot", isNew && "landing"), role: "img" },
    svg("title", {}, describePlot(plot)),
    piece(`tk-ground-${word(plot.colour)}`),
    !plot.irrigated && piece("tk-dry"),
  );
}

/**
 * What stands on a plot.
 * @param {Plot} plot
 */
function growth(plot, grown = 0) {
  const { height = 0, irrigated } = plot;
  const colour = word(plot.colour);
  const improvement = improvementOf(plot);
  return svg(
    "g",
    { class: "growth", "aria-hidden": "true" },
    irrigated && at(0, 21, stalk(colour, height, grown)),
    // Over the leaves, which would hide a minus sign.
    svg("text", { class: "coordinates", x: 25, y: -24 }, nameCell(plot.cell)),
    at(0, 37, plaque(colour, height)),
    improvement && piece(`tk-${improvement}`, -26, -25, 0.85),
  );
}

/**
 * @param {string} name
 * @param {number} offset How far right of its cell's centre it stands.
 * @param {Cell | undefined} cell
 * @param {Effect | undefined} journey
 */
function pawn(name, offset, cell, journey) {
  const [from, to] = [centreOf(journey ? journey.fromCell : cell), centreOf(cell)];
  const attributes = {
    class: classes("pawn", journey && "walking"),
    role: "img",
    "aria-label": `The ${name}, at ${nameCell(cell)}`,
    "--from-x": `${from.x - to.x}px`,
    "--from-y": `${from.y - to.y}px`,
  };
  return on(cell, svg("g", attributes, piece(`tk-${name}`, offset, 8, 1.3)));
}

/** @param {Effect} eaten */
function morsel({ cell, colour }) {
  return on(cell, svg("g", { class: "morsel" }, piece(`tk-cut-${word(colour)}`, 0, -10, 1.3)));
}

/**
 * @param {Cell | undefined} cell
 * @param {Child[]} children
 */
export function on(cell, ...children) {
  const { x, y } = centreOf(cell);
  return at(x, y, ...children);
}

/** @param {Side} side */
function channel(side) {
  const name = `A channel between ${nameCell(side.first)} and ${nameCell(side.second)}`;
  return piece("tk-laid-channel", 0, 0, 1, { class: "side", role: "img", "aria-label": name, transform: onto(side) });
}

/**
 * @param {Side} side
 * @param {string} layer
 */
export function along(side, layer) {
  return svg("line", { class: `side ${layer}`, x1: -RADIUS / 2, x2: RADIUS / 2, transform: onto(side) });
}

/** @param {Side} side */
function onto(side) {
  const { x, y, angle } = middleOf(side);
  return `translate(${x} ${y}) rotate(${angle})`;
}
