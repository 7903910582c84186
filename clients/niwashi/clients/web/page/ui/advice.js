/** Advice in words: the leading moves with their chances, plans and reasons. */

import { fill, html } from "./dom.js";
import { counted, percent } from "./words.js";

/**
 * @import { Advice, Candidate, Move, Plan, Reason } from "../api/messages.js"
 * @import { GameView, Player } from "../types.js"
 */

/** A list of moves, of which one is open. It can be shown again and again, as an analysis deepens. */
export class AdvicePanel {
  #list = html("ol");
  element;
  #game;
  #onPick;
  /** @type {Candidate[]} */
  #candidates = [];
  /** @type {Player[]} */
  #players = [];
  /** The notation of the move that the person opened. */
  #picked = "";

  /**
   * @param {GameView} game
   * @param {string} title
   * @param {(move: Move) => void} onPick The person opened this move.
   */
  constructor(game, title, onPick) {
    this.#game = game;
    this.#onPick = onPick;
    const heading = html("h2", {}, title);
    this.element = html("section", { class: "advice", "aria-label": title, hidden: true }, heading, this.#list);
  }

  /** The open move: the one that was picked, while it is listed, and otherwise the best. */
  get move() {
    return (this.#candidates.find(({ move }) => move?.notation === this.#picked) ?? this.#candidates[0])?.move;
  }

  /**
   * @param {Advice} advice It was asked for with `explain`.
   * @param {Player[]} players
   */
  show({ candidates = [] }, players) {
    this.#candidates = candidates.filter(({ turn }) => turn);
    this.#players = players;
    this.#draw();
  }

  clear() {
    this.#picked = "";
    this.show({}, []);
  }

  #draw() {
    const focused = [...this.#list.querySelectorAll("button")].findIndex((each) => each.matches(":focus"));
    this.element.hidden = this.#candidates.length === 0;
    fill(
      this.#list,
      this.#candidates.map((candidate, index) => this.#item(candidate, index)),
    );
    this.#list.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
  }

  /**
   * @param {Candidate} candidate
   * @param {number} index
   */
  #item(candidate, index) {
    const { move = {}, isEqual, otherOrders = [] } = candidate;
    const isOpen = move === this.move;
    const onclick = () => {
      this.#picked = move.notation ?? "";
      this.#draw();
      this.#onPick(move);
    };
    const standing = index === 0 ? "Best" : isEqual ? "About equal" : "Worse";
    const figure = html("small", {}, `${standing} · ${outlookOf(candidate, this.#players.length)}`);
    const orders = otherOrders.map((other) => this.#game.nameMove(other)).join("; ");
    return html(
      "li",
      {},
      html("button", { onclick, "aria-expanded": String(isOpen) }, this.#game.nameMove(move), figure),
      isOpen && explanation(this.#game, this.#players, candidate),
      isOpen && orders !== "" && html("small", {}, `The same turn can start with: ${orders}.`),
    );
  }
}

/**
 * @param {Candidate} candidate
 * @param {number} seats
 */
export function outlookOf({ winProbability = 0, winProbabilityError = 0, expectedPoints = 0 }, seats) {
  if (seats === 1) return `about ${counted(Math.round(expectedPoints), "point")} in the end`;
  const error = Math.round(100 * winProbabilityError);
  return `${percent(winProbability)}${error ? ` ± ${error}` : ""} to win`;
}

/**
 * A plan, unless it only repeats its move, and the reasons for it.
 * @param {GameView} game
 * @param {Player[]} players
 * @param {{ turn?: Plan, reasons?: Reason[] }} explained
 */
export function explanation(game, players, { turn = {}, reasons = [] }) {
  /** @param {{ text?: string }} told */
  const worded = ({ text = "" }) =>
    game.reword(text).replaceAll(/\bseat (\d)/g, (seat, number) => isolated(players[number - 1]?.name ?? seat));
  const hasMore = (turn.moves?.length ?? 0) + (turn.branches?.length ?? 0) > 1;
  const items = reasons.map((reason) => html("li", {}, worded(reason)));
  return html("div", { class: "explanation" }, hasMore && html("p", {}, worded(turn)), html("ul", {}, items));
}

/** @param {string} name One that is written from right to left must not turn the sentence around. */
function isolated(name) {
  return `\u2068${name}\u2069`;
}
