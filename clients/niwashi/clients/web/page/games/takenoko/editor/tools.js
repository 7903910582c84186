/** The pieces that a tap on the garden can put down. */

import { at, icon, picture, piece } from "../../../ui/art.js";
import { html, times } from "../../../ui/dom.js";
import { choiceButton } from "../../../ui/editing.js";
import { capital, counted, word } from "../../../ui/words.js";
import { isSameCell } from "../geometry.js";
import { COLOURS, IMPROVEMENTS, looseTile, stalk } from "../pieces.js";

/**
 * @import { Child } from "../../../ui/dom.js"
 * @import { Cell, Plot, Snapshot } from "../messages.js"
 * @import { Bench } from "./editor.js"
 *
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} prompt
 * @property {() => Child} draw
 * @property {"ground" | "plots" | "plots and pond" | "sides"} reach Where it can be used.
 * @property {(table: Snapshot, cell: Cell) => void} [use]
 */

const TALLEST = 4;

/** @type {Tool[]} */
const PLOT_TOOLS = COLOURS.map((name) => {
  const colour = /** @type {Plot["colour"]} */ (`TAKENOKO_COLOUR_${name.toUpperCase()}`);
  return {
    name: `${capital(name)} plot`,
    prompt: `Tap where the ${name} plots lie`,
    draw: () => picture(124, 128, looseTile({ colour })),
    reach: "ground",
    use(table, cell) {
      const plot = plotOn(table, cell);
      if (plot) plot.colour = colour;
      else table.plots = [...(table.plots ?? []), { cell, colour }];
    },
  };
});

/** @type {Tool[]} */
const BAMBOO_TOOLS = times(TALLEST + 1, (height) => ({
  name: `Bamboo ${height} high`,
  prompt: `Tap the plots with ${height ? counted(height, "section") : "no bamboo"}`,
  draw: () => [picture(44, 90, at(0, 36, stalk("green", height))), html("b", {}, height)],
  reach: "plots",
  use: (table, cell) => Object.assign(plotOn(table, cell) ?? {}, { height }),
}));

/** @type {Tool[]} */
const IMPROVEMENT_TOOLS = IMPROVEMENTS.map((name) => ({
  name: capital(name),
  prompt: "Tap once if it is printed, and twice for a chip",
  draw: () => icon(`tk-${name}`),
  reach: "plots",
  use(table, cell) {
    const plot = plotOn(table, cell) ?? {};
    const isThere = word(plot.improvement) === name;
    const next = isThere && plot.chip ? "plain" : name;
    Object.assign(plot, { improvement: `TAKENOKO_IMPROVEMENT_${next.toUpperCase()}`, chip: isThere && !plot.chip });
  },
}));

/** @type {Tool[]} */
const PAWN_TOOLS = /** @type {const} */ (["gardener", "panda"]).map((name) => ({
  name: capital(name),
  prompt: `Tap where the ${name} stands`,
  draw: () => icon(`tk-${name}`),
  reach: "plots and pond",
  use: (table, cell) => Object.assign(table, { [name]: cell }),
}));

/** @type {Tool} */
const CHANNEL_TOOL = {
  name: "Channel",
  prompt: "Tap a side to lay or lift a channel",
  draw: () => icon("tk-channel"),
  reach: "sides",
};

/** @type {Tool} */
const ERASER = {
  name: "Remove a plot",
  prompt: "Tap a plot to remove it, with all that is on it",
  draw: () => picture(124, 128, piece("tk-hex", 0, 0, 1, { class: "gone" }), piece("ui-cross", 0, 0, 2.2)),
  reach: "plots",
  use(table, cell) {
    table.plots = table.plots?.filter((plot) => !isSameCell(plot.cell, cell));
    table.channels = table.channels?.filter(
      ({ first, second }) => !isSameCell(first, cell) && !isSameCell(second, cell),
    );
    if (isSameCell(table.gardener, cell)) table.gardener = {};
    if (isSameCell(table.panda, cell)) table.panda = {};
  },
};

const TOOLS = [...PLOT_TOOLS, ERASER, ...IMPROVEMENT_TOOLS, CHANNEL_TOOL, ...BAMBOO_TOOLS, ...PAWN_TOOLS];

/**
 * @param {Snapshot} table
 * @param {Cell | undefined} cell
 */
export function plotOn({ plots = [] }, cell) {
  return plots.find((plot) => isSameCell(plot.cell, cell));
}

/** @param {Bench} bench */
export function toolOf({ tool }) {
  return TOOLS.find(({ name }) => name === tool) ?? TOOLS[0] ?? ERASER;
}

/** @param {Bench} bench */
export function drawTools(bench) {
  const { plots = 0, channels = 0 } = bench.table.supply ?? {};
  const buttons = TOOLS.map((tool) =>
    choiceButton(tool.name, tool === toolOf(bench), () => bench.take(tool.name), tool.draw()),
  );
  return html(
    "section",
    { class: "panel toolbox", "aria-label": "Pieces" },
    html("div", {}, buttons),
    html("small", {}, `In the supply: ${counted(plots, "plot")} and ${counted(channels, "channel")}`),
  );
}
