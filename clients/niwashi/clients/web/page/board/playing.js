/** Plays on from a position for every seat, with the AI's advice beside it. */

import { call } from "../api/connect.js";
import { addRecord } from "../review/store.js";
import { tableBar } from "../ui/bar.js";
import { fill, html } from "../ui/dom.js";
import { faceButton, faceGrid, offer } from "../ui/editing.js";
import { remembering } from "../ui/memory.js";
import { clearFailure, showFailure } from "../ui/notices.js";
import { nameTag, seatName } from "../ui/seats.js";
import { Stepper } from "../ui/stepper.js";
import { Table } from "../ui/table.js";
import { listed } from "../ui/words.js";
import { goTo, remember } from "./address.js";
import { Analysis } from "./analysis.js";
import { chancePanel } from "./chance.js";
import { showCopies } from "./copying.js";
import { currentLine, recordOf, stepOf, withStep } from "./lines.js";
import { showSteps } from "./moves.js";

/**
 * @import { Description, Effect, Move } from "../api/messages.js"
 * @import { Study } from "./lines.js"
 * @import { Desk } from "./screen.js"
 */

const EVERYTHING = { showAll: true, includeChancePicker: true, includeSetup: true };
const PRESS_MS = 200;

export class Playing {
  #desk;
  #study;
  #table;
  #analysis;
  #stepper = new Stepper((played) => this.#go({ ...this.#study, played }));
  #status = html("div", { class: "status", role: "status" });
  #panels = html("div", { class: "panels" });
  #steps = html("ol", { class: "log steps" });
  #atRandom = remembering(html("input", { type: "checkbox" }), "board.at-random");
  /** @type {Description} */
  #description = {};
  /** @type {Effect[]} */
  #effects = [];
  /** What is pointed out. A report that leaves it as it is redraws nothing. */
  #pointed = "";
  #outlook = html("span");
  #isWaiting = false;

  /**
   * @param {Desk} desk
   * @param {Study} study
   */
  constructor(desk, study) {
    this.#desk = desk;
    this.#study = study;
    this.#table = new Table(desk.game);
    this.#analysis = new Analysis(
      desk,
      () => this.#showAdvice(),
      () => {
        this.#showAdvice();
        this.#table.choose(desk.game.choiceOf(this.#analysis.lead?.move ?? {}));
      },
    );
    /** @type {(label: string, work: () => Promise<unknown>) => HTMLElement} */
    const button = (label, work) => html("button", { onclick: () => this.#request(work) }, label);
    const edit = button("Edit", () => goTo({ ...desk.board, study: this.#study, draft: this.#description.snapshot }));
    const copy = button("Copy", () => showCopies(this.#position, this.#description, desk.signal));
    const review = button("Review this line", async () =>
      location.assign(await addRecord({ position: this.#position })),
    );
    const menu = html(
      "div",
      { class: "menu" },
      html("label", { class: "check" }, this.#atRandom, "Always roll and draw at random"),
      review,
      html("a", { class: "button", href: "#/board" }, "New board"),
    );
    this.element = html(
      "div",
      { class: "match studying" },
      html("h1", { class: "offstage" }, `Analysis of ${desk.game.title}`),
      tableBar(this.#table, this.#status, edit, copy, this.#stepper.element),
      html("div", { class: "stage" }, this.#panels, this.#table.element),
      html("aside", { class: "panel journal" }, this.#analysis.element, html("h2", {}, "Moves"), this.#steps, menu),
    );
  }

  get #position() {
    return { record: recordOf(this.#study), decks: this.#desk.board.decks };
  }

  get #players() {
    const { scores = [], tags = {} } = this.#description;
    return scores.map((_, index) => ({ name: seatName(index + 1, tags[`name-${index + 1}`]), note: "" }));
  }

  async load(study = this.#study) {
    const position = { ...this.#position, record: recordOf(study) };
    const reply = await call("RefereeService/DescribePosition", { position, ...EVERYTHING }, this.#desk.signal);
    await this.#arrive(study, reply.description ?? {}, []);
  }

  /** @param {Study} study */
  #go(study) {
    this.#request(() => this.load(study));
  }

  /** @param {string} [notation] Without one, the chance event that is due is drawn at random. */
  #play(notation) {
    this.#request(async () => {
      await this.#apply(notation);
      while (this.#description.isChance && this.#atRandom.checked) await this.#apply(undefined);
      if (this.#description.isChance) scrollTo(0, 0);
    });
  }

  /** @param {string | undefined} notation */
  async #apply(notation) {
    const { game, signal } = this.#desk;
    const event = notation ? { move: { notation } } : { atRandom: true };
    const request = { position: this.#position, ...event, ...EVERYTHING };
    const { move, position, description = {}, effects = [] } = await call("RefereeService/ApplyMove", request, signal);
    const line = position?.record?.trimEnd().split("\n").at(-1);
    const step = stepOf(game, { line, seat: this.#description.toMove, move });
    await this.#arrive(withStep(this.#study, step), description, effects);
  }

  /**
   * @param {Study} study
   * @param {Description} description
   * @param {Effect[]} effects
   */
  async #arrive(study, description, effects) {
    const { toMove, chancePicker } = description;
    await remember({ ...this.#desk.board, study }, this.#desk.signal);
    this.#study = study;
    // The table shows one hand: that of the seat that is to move or to draw.
    this.#description = { ...description, viewer: toMove || chancePicker?.seat || 0 };
    this.#effects = effects;
    this.#analysis.follow(toMove ? { position: this.#position, players: this.#players } : undefined);
    this.#stepper.update(study.played, currentLine(study).length);
    showSteps(this.#steps, study, (other) => this.#go(other));
    const hadFocus = this.#panels.contains(document.activeElement);
    const picker = chancePicker && chancePanel(this.#desk, chancePicker, (notation) => this.#play(notation));
    fill(this.#panels, picker);
    this.#draw(true);
    if (hadFocus || (picker && document.activeElement === this.#table.element)) {
      (picker ?? this.#table.element).focus({ preventScroll: true });
    }
  }

  #showAdvice() {
    // A redraw between a press and its release would swallow the click.
    if (this.#table.element.matches(":active")) setTimeout(() => this.#showAdvice(), PRESS_MS);
    else if (JSON.stringify(this.#analysis.pointers) !== this.#pointed) this.#draw(false);
    else fill(this.#outlook, this.#analysis.lead?.outlook);
  }

  /** @param {boolean} isNew */
  #draw(isNew) {
    const { pointers, lead } = this.#analysis;
    const description = this.#description;
    this.#pointed = JSON.stringify(pointers);
    const setting = {
      description,
      players: this.#players,
      ownSeat: 0,
      effects: this.#effects,
      moves: description.legalMoves ?? [],
      whyNoMoves: description.isOver ? "The game is over." : "Say what came up first.",
      pointers,
      play: (/** @type {Move} */ { notation }) => this.#play(notation),
    };
    this.#table.show(setting, isNew);
    fill(this.#outlook, lead?.outlook);
    const advice = lead && [this.#desk.game.nameMove(lead.move), " (", this.#outlook, ")"];
    const play = lead && html("button", { onclick: () => this.#play(lead.move.notation) }, "Play it");
    fill(this.#status, html("span", {}, this.#headline(), advice), play || this.#revealButton());
  }

  #headline() {
    const { toMove, chancePicker, winners = [] } = this.#description;
    const names = this.#players.map(({ name }) => name);
    if (toMove) return html("strong", {}, nameTag(names[toMove - 1]), this.#analysis.lead ? ":" : " to move");
    if (chancePicker?.seat) return html("strong", {}, nameTag(names[chancePicker.seat - 1]), " draws");
    if (chancePicker) return html("strong", {}, "Chance is due");
    const won = names.length > 1 && `: won by ${listed(winners.map((seat) => names[seat - 1] ?? ""))}`;
    return html("strong", {}, "The game is over", won);
  }

  /** An unseen card isn't on the table to be pressed. */
  #revealButton() {
    const { game, cards } = this.#desk;
    const moves = game.editor.revealingMoves?.(this.#description) ?? [];
    /** @type {Parameters<typeof offer>[1]} */
    const draw = (closing) => {
      /** @param {Move} move */
      const choice = (move) => {
        const play = () => this.#play(move.notation);
        return faceButton(game.editor.faceOf(move, cards), closing(play));
      };
      return [faceGrid(moves.map(choice))];
    };
    return moves.length > 0 && html("button", { onclick: () => offer("Which card?", draw) }, "Claim a card");
  }

  /**
   * Makes one call at a time: what is pressed while one is on its way is dropped.
   * @param {() => Promise<unknown>} send
   */
  async #request(send) {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    this.#table.element.ariaBusy = "true";
    clearFailure();
    await send().catch(showFailure);
    this.#table.element.ariaBusy = "false";
    this.#isWaiting = false;
  }
}
