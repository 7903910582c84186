/** Takenoko's entry in the page's registry. */

import { icon, picture, piece } from "../../ui/art.js";
import { classes, html, svg } from "../../ui/dom.js";
import { legend } from "../../ui/guide.js";
import { explaining } from "../../ui/tip.js";
import { capital, word } from "../../ui/words.js";
import { choiceOf, chosenMoves, drawActions, prompt } from "./actions.js";
import { drawBoard } from "./board.js";
import { drawHand } from "./cards.js";
import { editor } from "./editor/editor.js";
import { drawGround, drawGrowth } from "./garden.js";
import { drawGuide, groundCaptions, WEATHERS } from "./guide.js";
import { drawSeats } from "./seats.js";
import { nameMove, reword, tellEffects } from "./words.js";

/**
 * @import { Description } from "../../api/messages.js"
 * @import { GameView, Scene, Setting } from "../../types.js"
 * @import { Plot, Snapshot } from "./messages.js"
 */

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
  isOneMoveATurn: false,
  editor,
  drawCover,
  drawGuide,
  drawTable,
  drawSituation,
  nameRound,
  choiceOf,
  nameMove,
  reword,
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
  const heading = html(
    "header",
    {},
    html("p", { class: "prompt" }, prompt(scene, table.turn ?? {})),
    scene.camera.controls,
  );
  return html(
    "div",
    { class: "takenoko takenoko-art" },
    html(
      "div",
      { class: "play-area" },
      html("div", { class: "lawn" }, heading, drawBoard(scene, table, chosenMoves(scene))),
      html("div", { class: "desk" }, drawActions(scene, table), drawHand(scene, table)),
    ),
    html("div", { class: "seats" }, drawSeats(scene, table), legend(groundCaptions())),
  );
}

/** @param {Description} description */
function nameRound({ snapshot, isOver }) {
  const { turn, emperor } = snapshot?.takenoko ?? {};
  return emperor && !isOver ? "Last turns" : `Round ${turn?.round || 1}`;
}

/** @param {Setting} setting */
function drawSituation({ effects, description }) {
  const weather = word(description.snapshot?.takenoko?.turn?.weather);
  const round = html("small", {}, nameRound(description));
  if (!weather) return round;
  const { short = "", long = "" } = WEATHERS[weather] ?? {};
  const isNew = effects.some(({ takenoko }) => takenoko?.kind === "KIND_WEATHER");
  return html(
    "button",
    { class: classes("weather", isNew && "rolled"), ...explaining(`${capital(weather)}: ${long}`) },
    icon(`tk-${weather}`),
    html("span", {}, round, " ", html("b", {}, capital(weather)), html("span", { class: "effect" }, `: ${short}`)),
  );
}
