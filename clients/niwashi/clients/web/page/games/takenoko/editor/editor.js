/** Takenoko on the analysis board. */

import { icon, picture } from "../../../ui/art.js";
import { html } from "../../../ui/dom.js";
import { capital, word } from "../../../ui/words.js";
import { looseTile } from "../pieces.js";
import { nameTile } from "../words.js";
import { drawEditedGarden } from "./garden.js";
import { drawEditedSeats, faceOfCard } from "./seats.js";
import { drawTools, toolOf } from "./tools.js";
import { drawTurn } from "./turn.js";

/**
 * @import { EditorView, Workshop } from "../../../types.js"
 * @import { Snapshot } from "../messages.js"
 *
 * @typedef {Workshop & { table: Snapshot, edit(change: (table: Snapshot) => void): void }} Bench
 */

/** @type {EditorView} */
export const editor = {
  help: "Pick a piece under the garden, then tap its places. The turn and the cards follow.",
  blank: ({ takenoko: { options, players = [] } = {} }) => ({
    takenoko: {
      options,
      players: players.map(() => ({})),
      turn: { seat: 1, phase: "TAKENOKO_PHASE_AWAITING_WEATHER" },
    },
  }),
  reopen({ takenoko: { turn = {} } = {} }, sent) {
    turn.round = sent.takenoko?.turn?.round ?? 0;
  },
  draw,
  faceOf({ takenoko: { card, weather, tiles } = {} }, cards) {
    if (card) return faceOfCard(card, cards);
    const tile = tiles?.[0];
    const name = capital(tile ? nameTile(tile) : word(weather));
    return { name, caption: name, art: tile ? picture(124, 128, looseTile(tile)) : icon(`tk-${word(weather)}`) };
  },
  faceOfCard,
  revealingMoves({ legalMoves = [], toMove = 0, snapshot }) {
    const hand = snapshot?.takenoko?.players?.[toMove - 1]?.hand ?? [];
    return legalMoves.filter(({ takenoko: { kind, card = "" } = {} }) => kind === "KIND_CLAIM" && !hand.includes(card));
  },
};

/** @param {Workshop} workshop */
function draw(workshop) {
  /** @type {Bench} */
  const bench = {
    ...workshop,
    table: workshop.draft.takenoko ?? {},
    edit: (change) => workshop.change(({ takenoko = {} }) => change(takenoko)),
  };
  const heading = html("header", {}, html("p", { class: "prompt" }, toolOf(bench).prompt), bench.camera.controls);
  return html(
    "div",
    { class: "takenoko takenoko-art edited" },
    html(
      "div",
      { class: "play-area" },
      html("div", { class: "lawn" }, heading, drawEditedGarden(bench)),
      html("div", { class: "desk" }, drawTools(bench)),
    ),
    html("div", { class: "seats" }, drawTurn(bench), drawEditedSeats(bench)),
  );
}
