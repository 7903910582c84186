/** A finished review. At each step the table shows what the mover knew, with the played and the better move on it. */

import { findGame } from "../games/registry.js";
import { tableBar } from "../ui/bar.js";
import { fill, html } from "../ui/dom.js";
import { tabMemory } from "../ui/memory.js";
import { seatBadge, seatName } from "../ui/seats.js";
import { Stepper } from "../ui/stepper.js";
import { Table } from "../ui/table.js";
import { listed, signed } from "../ui/words.js";
import { saveReview } from "./findings.js";
import { markBadge, markOf } from "./marks.js";
import { measureOf } from "./measure.js";
import { Plot } from "./plot.js";
import { totalsPanel } from "./totals.js";
import { betterMove, nameStep, verdictOn, whyBetter } from "./verdict.js";

/**
 * @import { Position, Review, ReviewStep } from "../api/messages.js"
 * @import { Pointer } from "../types.js"
 * @import { Findings } from "./findings.js"
 */

const NOBODY_JUDGED = "No move was judged: the record has no decision of a player whose cards it shows.";

export class Report {
  #steps;
  #boards;
  #game;
  #players;
  #measure;
  #table;
  #plot;
  #mistakes;
  #stepper = new Stepper((index) => this.#show(index));
  #verdict = html("div", { class: "status", role: "status" });
  #why = html("section", { class: "panel advice", "aria-label": "Why" });
  #index = 0;
  #memoryKey;

  /**
   * @param {string} id Under it, the step on show is remembered.
   * @param {Position} position
   * @param {Findings} findings
   * @param {((step: number) => void) | undefined} analyse Opens a step in the analysis board.
   */
  constructor(id, position, { review, boards }, analyse) {
    this.#memoryKey = `review-step.${id}`;
    this.#steps = review.steps ?? [];
    this.#boards = boards;
    this.#game = findGame(review.game);
    this.#players = (review.seats ?? []).map(({ seat = 0, name }) => ({ name: seatName(seat, name), note: "" }));
    this.#measure = measureOf(review);
    this.#table = new Table(this.#game);
    this.#plot = new Plot(
      review,
      this.#measure,
      (index) => this.#show(index),
      () => this.#table.reveal(),
    );
    const marked = [...this.#steps.entries()].filter(([, step]) => markOf(step));
    this.#mistakes = new Map(marked.map(([index, step]) => [index, this.#mistakeButton(index, step)]));

    const next = html("button", { onclick: () => this.#showNextMistake(), hidden: !marked.length }, "Next mistake");
    const save = html("button", { onclick: () => saveReview(position, review) }, "Save the review");
    const board = analyse && html("button", { onclick: () => analyse(this.#index) }, "Analyse this position");
    this.element = html(
      "div",
      { class: "review" },
      html("h1", { class: "offstage" }, `Review of a game of ${this.#game.title}`),
      this.#plot.element,
      tableBar(this.#table, this.#verdict, next, this.#stepper.element),
      html("div", { class: "stage" }, this.#table.element),
      html(
        "div",
        { class: "side" },
        this.#why,
        totalsPanel(review, this.#players, this.#measure),
        this.#mistakesPanel(review, board ? [board, save] : [save]),
      ),
    );
    const [worst] = marked.sort(([, first], [, second]) => this.#loss(second) - this.#loss(first));
    this.#show(Math.min(tabMemory.recall(this.#memoryKey) ?? worst?.[0] ?? Infinity, this.#steps.length));
  }

  /** @param {number} index */
  #show(index) {
    const step = this.#steps[index];
    const { description = {}, effects = [] } = this.#boards[index] ?? {};
    const better = betterMove(step);
    /** @type {Pointer[]} */
    const pointers = step?.seat && step.move ? [{ move: step.move, kind: "played" }] : [];
    if (better) pointers.push({ move: better, kind: "advised" });
    const setting = {
      description,
      effects,
      pointers,
      players: this.#players,
      ownSeat: 0,
      moves: [],
      whyNoMoves: "This is a review: nothing can be played.",
      play() {},
    };
    this.#table.show(setting, index === this.#index + 1);
    this.#index = index;
    tabMemory.keep(this.#memoryKey, index);
    this.#plot.show(index);
    this.#stepper.update(index, this.#steps.length);
    const ending = html("strong", {}, description.isOver ? "The game is over" : "The record ends here");
    fill(
      this.#verdict,
      step ? verdictOn(this.#game, step, this.#players, this.#measure, this.#plot.curve[index]) : ending,
    );
    this.#why.hidden = !(better && step?.judgement?.turn);
    fill(this.#why, step && whyBetter(this.#game, step, this.#players));
    for (const [marked, button] of this.#mistakes) button.ariaCurrent = String(marked === index);
  }

  #showNextMistake() {
    const marked = [...this.#mistakes.keys()];
    this.#show(marked.find((index) => index > this.#index) ?? marked[0] ?? 0);
    this.#table.reveal();
  }

  /**
   * @param {Review} review
   * @param {HTMLElement[]} buttons
   */
  #mistakesPanel({ seats = [] }, buttons) {
    const judged = seats.filter(({ decisions }) => decisions).map(({ seat = 0, name }) => seatName(seat, name));
    const whose = judged.length < seats.length ? ` of ${listed(judged)}` : "";
    const nothing = judged.length > 0 ? `No move${whose} was clearly wrong.` : NOBODY_JUDGED;
    const items = [...this.#mistakes.values()].map((button) => html("li", {}, button));
    return html(
      "aside",
      { class: "panel journal" },
      html("h2", {}, "Mistakes"),
      html("ol", { class: "log mistakes" }, items.length > 0 ? items : html("li", {}, nothing)),
      html("div", { class: "menu" }, buttons, html("a", { class: "button", href: "#/review" }, "Review another game")),
    );
  }

  /**
   * @param {number} index
   * @param {ReviewStep} step
   */
  #mistakeButton(index, step) {
    const mark = markOf(step);
    const onclick = () => {
      this.#show(index);
      this.#table.reveal();
    };
    const loss = html("small", {}, signed(this.#measure.format(-this.#loss(step))));
    const text = html("span", {}, nameStep(this.#game, step), loss);
    return html(
      "button",
      { onclick },
      seatBadge(step.seat ?? 0),
      text,
      mark && [markBadge(mark), html("span", { class: "offstage" }, mark.name)],
    );
  }

  /** @param {ReviewStep} step */
  #loss({ judgement = {} }) {
    return this.#measure.loss(judgement);
  }
}
