/** The buttons under the garden. Each plays a move at once, or chooses what the next click on the garden does. */

import { icon, picture } from "../../ui/art.js";
import { classes, html } from "../../ui/dom.js";
import { pointerBadges, pointersAt } from "../../ui/pointers.js";
import { barred } from "../../ui/tip.js";
import { capital, counted, word } from "../../ui/words.js";
import { IMPROVEMENTS, looseTile } from "./pieces.js";
import { whyBarred } from "./reasons.js";
import { eatenTallies } from "./seats.js";
import { nameTile } from "./words.js";

/**
 * @import { Move } from "../../api/messages.js"
 * @import { Scene } from "../../types.js"
 * @import { Player, Snapshot, Turn, TypedMove } from "./messages.js"
 *
 * @typedef {object} Face
 * @property {string} label
 * @property {SVGElement} art
 * @property {number} [left] How many the supply holds.
 */

/** @type {TypedMove[]} Always on show, so that the buttons stay where the player last saw them. */
const ACTIONS = [
  { kind: "KIND_PLOTS" },
  { kind: "KIND_CHANNEL" },
  { kind: "KIND_GARDENER" },
  { kind: "KIND_PANDA" },
  { kind: "KIND_DRAW", deck: "TAKENOKO_DECK_PLOT" },
  { kind: "KIND_DRAW", deck: "TAKENOKO_DECK_GARDENER" },
  { kind: "KIND_DRAW", deck: "TAKENOKO_DECK_PANDA" },
  { kind: "KIND_END" },
];
const FREE_KINDS = ["KIND_IRRIGATE", "KIND_IMPROVE"];
/** These are what the turn is waiting for, so where there is only one such choice it is made from the start. */
const DUE_KINDS = ["KIND_PLACE", "KIND_RAIN", "KIND_STORM"];

/** @type {Record<string, string>} */
const PROMPTS = {
  KIND_PLACE: "Now pick its place in the garden",
  KIND_RAIN: "Rain: pick a plot to grow, or skip",
  KIND_STORM: "Storm: pick where the panda runs to, or skip",
  KIND_GARDENER: "Where does the gardener go?",
  KIND_PANDA: "Where does the panda go?",
  KIND_IRRIGATE: "Pick a side for the channel",
  KIND_IMPROVE: "Pick a plot for the chip",
  TAKENOKO_PHASE_PLACING: "Pick one of the drawn plots",
  TAKENOKO_PHASE_TAKING_CHIP: "Clouds: take a chip",
  TAKENOKO_PHASE_CHOOSING_WEATHER: "Choose the weather",
};

/** @param {Move} move */
export function choiceOf({ takenoko = {} }) {
  return takenoko.cell || takenoko.side ? buttonKey(takenoko) : "";
}

/**
 * The moves that a click on the garden completes now.
 * @param {Scene} scene
 */
export function chosenMoves({ moves, choice }) {
  const due = new Set(moves.filter(({ takenoko }) => DUE_KINDS.includes(takenoko?.kind ?? "")).map(choiceOf));
  const chosen = choice || (due.size === 1 && [...due][0]);
  return moves.filter((move) => chosen && choiceOf(move) === chosen);
}

/**
 * @param {Scene} scene
 * @param {Snapshot} table
 */
export function drawActions(scene, table) {
  const offered = [...scene.moves, ...scene.pointers.map(({ move }) => move)].map(({ takenoko = {} }) => takenoko);
  const free = offered.filter(({ kind = "" }) => FREE_KINDS.includes(kind));
  const own = table.players?.[(scene.description.viewer ?? 0) - 1];
  const held = [...heldPieces(own ?? {}), ...free];
  const answers = offered.filter(
    (move) => move.kind !== "KIND_CLAIM" && !free.includes(move) && !ACTIONS.some(({ kind }) => kind === move.kind),
  );
  /** @param {TypedMove[]} moves */
  const buttons = (moves) =>
    [...Map.groupBy(moves, buttonKey)].map(([key, [move = {}]]) => button(scene, key, move, table));
  return html(
    "section",
    { class: "panel actions", "aria-label": "Actions" },
    html("div", { class: "main-actions" }, buttons(answers.length > 0 ? answers : ACTIONS)),
    html("div", { class: "stock" }, own && eatenTallies(own), html("div", { class: "free-moves" }, buttons(held))),
  );
}

/**
 * A move for each kind of piece that a player holds, whether or not it has a place now.
 * @param {Player} player
 * @returns {TypedMove[]}
 */
function heldPieces({ channels, chips = {} }) {
  const improvements = IMPROVEMENTS.filter((chip) => chips[chip]).map((chip) => ({
    kind: "KIND_IMPROVE",
    improvement: `TAKENOKO_IMPROVEMENT_${chip.toUpperCase()}`,
  }));
  return /** @type {TypedMove[]} */ ([...(channels ? [{ kind: "KIND_IRRIGATE" }] : []), ...improvements]);
}

/**
 * The same for all the moves that differ only in their place in the garden.
 * @param {TypedMove} move
 */
function buttonKey({ kind, tile, improvement, deck, weather }) {
  return [word(kind), tile && nameTile(tile), word(improvement), word(deck), word(weather)].filter(Boolean).join(" ");
}

/**
 * @param {Scene} scene
 * @param {string} key
 * @param {TypedMove} typed
 * @param {Snapshot} table
 */
function button(scene, key, typed, table) {
  /** @param {Move} move */
  const belongs = ({ takenoko = {} }) => buttonKey(takenoko) === key;
  const move = scene.moves.find(belongs);
  const isChosen = chosenMoves(scene).some(belongs);
  const { label, art, left } = faceOf(typed, table);
  const isLastThing = typed.kind === "KIND_END" && !table.turn?.actionsLeft;
  const attributes = {
    class: classes("action", move && isLastThing && "primary"),
    "data-key": key,
    "aria-pressed": move && choiceOf(move) ? String(isChosen) : undefined,
    ...(move
      ? { onclick: () => (choiceOf(move) ? scene.choose(key) : scene.play(move)) }
      : barred(whyBarred(scene, table, typed, left))),
  };
  const supply = left !== undefined && html("small", {}, left, html("span", {}, " left"));
  return html(
    "button",
    attributes,
    art,
    html("span", { class: "label" }, label),
    supply,
    pointerBadges(pointersAt(scene, belongs)),
  );
}

/**
 * @param {TypedMove} move
 * @param {Snapshot} table
 * @returns {Face}
 */
function faceOf({ kind, tile = {}, improvement, deck, weather }, { supply = {} }) {
  /** @type {(counts: Record<string, number> | undefined, name: string) => number} */
  const count = (counts, name) => counts?.[name] ?? 0;
  const name = word(improvement) || word(deck) || word(weather) || word(kind);
  const face = { label: capital(name), art: icon(`tk-${name}`) };
  switch (kind) {
    case "KIND_PLOTS":
      return { ...face, left: supply.plots ?? 0 };
    case "KIND_CHANNEL":
      return { ...face, left: supply.channels ?? 0 };
    case "KIND_TAKE":
      return { ...face, left: count(supply.chips, name) };
    case "KIND_DRAW":
      return { label: `${capital(name)} card`, art: icon(`tk-deck-${name}`), left: count(supply.cards, name) };
    case "KIND_PLACE":
      return { label: capital(nameTile(tile)), art: picture(124, 128, looseTile(tile)) };
    case "KIND_IRRIGATE":
      return { label: "Lay a channel", art: icon("tk-channel") };
    case "KIND_END":
      return { ...face, label: "End turn" };
    default:
      return face;
  }
}

/**
 * @param {Scene} scene
 * @param {Turn} turn
 */
export function prompt(scene, { phase = "TAKENOKO_PHASE_UNSPECIFIED", actionsLeft = 0 }) {
  if (scene.moves.length === 0) return "";
  const asked = PROMPTS[chosenMoves(scene)[0]?.takenoko?.kind ?? phase];
  if (asked) return asked;
  const claim = scene.moves.some(({ takenoko }) => takenoko?.kind === "KIND_CLAIM") ? " You can claim a card!" : "";
  return (actionsLeft ? `${counted(actionsLeft, "action")} left.` : "No actions left.") + claim;
}
