/** Takenoko's entry in the page's registry. */

import { icon, picture, piece } from "../../ui/art.js";
import { classes, html, svg } from "../../ui/dom.js";
import { legend } from "../../ui/legend.js";
import { capital, word } from "../../ui/words.js";
import { choiceOf, chosenMoves, drawActions } from "./actions.js";
import { drawBoard } from "./board.js";
import { drawHand } from "./cards.js";
import { drawGround, drawGrowth } from "./garden.js";
import { drawSeats } from "./seats.js";
import { nameMove, tellEffects } from "./words.js";

/**
 * @import { GameView, Scene } from "../../types.js"
 * @import { Plot, Snapshot } from "./messages.js"
 */

/** @type {Record<string, string>} */
const WEATHER_CAPTIONS = {
  sun: "a third action",
  rain: "one plot grows",
  wind: "an action twice",
  storm: "the panda bolts",
  clouds: "a free chip",
  choice: "any weather",
};

/** @type {Plot[]} */
const COVER_PLOTS = [
  { cell: { q: -2 }, colour: "TAKENOKO_COLOUR_YELLOW", height: 2, improvement: "TAKENOKO_IMPROVEMENT_WATERSHED" },
  { cell: { q: -1 }, colour: "TAKENOKO_COLOUR_GREEN", height: 4 },
  { cell: { q: 1 }, colour: "TAKENOKO_COLOUR_PINK", height: 3 },
  { cell: { q: 2 }, colour: "TAKENOKO_COLOUR_GREEN", height: 4, improvement: "TAKENOKO_IMPROVEMENT_ENCLOSURE" },
  { cell: { q: -2, r: 1 }, colour: "TAKENOKO_COLOUR_PINK", height: 1 },
  { cell: { q: -1, r: 1 }, colour: "TAKENOKO_COLOUR_GREEN", height: 3 },
  { cell: { r: 1 }, colour: "TAKENOKO_COLOUR_YELLOW", height: 4 },
  { cell: { q: 1, r: 1 }, colour: "TAKENOKO_COLOUR_YELLOW", height: 2 },
];

/** @type {GameView} */
export const takenoko = {
  title: "Takenoko",
  blurb: "Lay out the Emperor's garden, grow its bamboo, and keep a hungry panda fed.",
  folder: new URL(".", import.meta.url),
  drawCover,
  drawTable,
  choiceOf,
  nameMove,
  seatOf: ([first]) => first?.takenoko?.seat ?? 0,
  tellEffects,
};

function drawCover() {
  const plots = COVER_PLOTS.map((plot) => ({ ...plot, irrigated: true }));
  const table = { plots, panda: { q: -1, r: 1 }, gardener: { q: 1 } };
  const garden = [drawGround(table, []), ...drawGrowth(table, [])];
  return picture(
    400,
    200,
    piece("tk-landscape"),
    svg("g", { class: "takenoko-art", transform: "translate(0 -6) scale(.66)" }, garden),
  );
}

/** @param {Scene} scene */
function drawTable(scene) {
  const table = scene.description.snapshot?.takenoko ?? {};
  return html(
    "div",
    { class: "takenoko takenoko-art" },
    html("div", { class: "lawn" }, drawWeather(scene, table), drawBoard(scene, table, chosenMoves(scene))),
    html("div", { class: "desk" }, drawActions(scene, table), drawHand(scene, table)),
    html("div", { class: "seats" }, drawSeats(scene, table), drawLegend()),
  );
}

function drawLegend() {
  return legend([
    [[picture(80, 80, piece("tk-dry"))], "Dry ground", "grows nothing until a channel reaches it."],
    [[icon("tk-watershed")], "Watershed:", "always wet."],
    [[icon("tk-enclosure")], "Enclosure:", "no eating."],
    [[icon("tk-fertilizer")], "Fertilizer:", "double growth."],
    [[icon("tk-gardener")], "The gardener", "grows bamboo where he stops."],
    [[icon("tk-panda")], "The panda", "eats for you."],
  ]);
}

/**
 * @param {Scene} scene
 * @param {Snapshot} table
 */
function drawWeather({ effects, description }, { turn = {}, emperor }) {
  const weather = word(turn.weather);
  const isNew = effects.some(({ takenoko }) => takenoko?.kind === "KIND_WEATHER");
  const round = `Round ${turn.round ?? 1}${emperor && !description.isOver ? " · last turns" : ""}`;
  const caption = weather && html("span", {}, html("b", {}, capital(weather)), `: ${WEATHER_CAPTIONS[weather]}`);
  return html(
    "p",
    { class: classes("weather", isNew && "rolled") },
    weather && icon(`tk-${weather}`),
    html("span", {}, html("small", {}, round), caption),
  );
}
