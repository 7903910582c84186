/** The Gardens' entry in the page's registry. */

import { at, picture, piece } from "../../ui/art.js";
import { html, svg } from "../../ui/dom.js";
import { legend } from "../../ui/guide.js";
import { CARD, drawCard } from "./card.js";
import { choiceOf, drawDisplay } from "./display.js";
import { editor } from "./editor/editor.js";
import { drawGarden } from "./garden.js";
import { drawGuide, scoresAtTheEnd, scoresInPlay } from "./guide.js";
import { nameMove, reword, tellEffects } from "./words.js";

/**
 * @import { Description } from "../../api/messages.js"
 * @import { GameView, Scene } from "../../types.js"
 * @import { Card } from "./messages.js"
 */

const [NORTH, EAST, SOUTH, WEST] = /** @type {const} */ ([
  "GARDENS_EDGE_NORTH",
  "GARDENS_EDGE_EAST",
  "GARDENS_EDGE_SOUTH",
  "GARDENS_EDGE_WEST",
]);

/** @type {Card[][]} */
const COVER_ROWS = [
  [
    { trees: [2], stream: true },
    { trees: [1], path: [EAST, SOUTH] },
    { statues: 1, path: [EAST, WEST] },
    { trees: [3, 4] },
  ],
  [
    { bench: true, stream: true },
    { trees: [3], path: [NORTH, SOUTH] },
    { fountain: true },
    { trees: [2], stream: true },
  ],
];

/** @type {GameView} */
export const gardens = {
  title: "The Gardens",
  blurb: "Draft trees, streams and statues into three rows, and lead your visitors past them.",
  folder: new URL(".", import.meta.url),
  isOneMoveATurn: true,
  editor,
  drawCover,
  drawGuide,
  drawTable,
  drawSituation: ({ description }) => html("small", {}, nameRound(description)),
  nameRound,
  choiceOf,
  nameMove,
  reword,
  seatOf: () => 0,
  tellEffects,
};

function drawCover() {
  const cards = COVER_ROWS.map((row, y) =>
    row.map((card, x) => at(CARD * (x - 1.5), CARD * (y - 0.5), drawCard(card))),
  );
  const earth = svg("rect", { x: -200, y: -100, width: 400, height: 200, fill: "#6f9e56" });
  return picture(400, 200, earth, cards, piece("gd-visitor", -78, 78, 0.95, { color: "#b0422f" }));
}

/** @param {Scene} scene */
function drawTable(scene) {
  const table = scene.description.snapshot?.gardens ?? {};
  const all = table.gardens ?? [];
  // In a review the viewer is the mover, whose garden so comes first.
  const own = all.find(({ seat }) => seat === (scene.ownSeat || scene.description.viewer));
  const others = all.filter((garden) => garden !== own).map((garden) => drawGarden(scene, garden));
  return html(
    "div",
    { class: "gardens" },
    !scene.description.isOver && drawDisplay(scene, table),
    html("div", { class: "estates" }, own && drawGarden(scene, own), html("div", { class: "neighbours" }, others)),
    legend([...scoresInPlay(), ...scoresAtTheEnd()]),
  );
}

/** @param {Description} description */
function nameRound({ snapshot }) {
  const { round = 1, rounds = 1 } = snapshot?.gardens ?? {};
  return `Round ${round} of ${rounds}`;
}
