/** A match: the table, with everything around it. */

import { call } from "../api/connect.js";
import { hasCode } from "../api/errors.js";
import { considerateCall } from "../api/polling.js";
import { allowsAnalysis } from "../board/opening.js";
import { findGame } from "../games/registry.js";
import { AdvicePanel, outlookOf } from "../ui/advice.js";
import { icon } from "../ui/art.js";
import { tableBar } from "../ui/bar.js";
import { fill, html } from "../ui/dom.js";
import { clearFailure, showFailure } from "../ui/notices.js";
import { Stepper } from "../ui/stepper.js";
import { Table } from "../ui/table.js";
import { toggleTip } from "../ui/tip.js";
import { Clocks } from "./clocks.js";
import { Feed } from "./feed.js";
import { Log } from "./log.js";
import { boardButton, downloadButton, paceField, resignButton } from "./menu.js";
import { Playback } from "./playback.js";
import { isForgiving, playersOf } from "./players.js";
import { resultPanel } from "./result.js";
import { invitationsPanel, shareButton, spectatorsNote } from "./sharing.js";
import { Status } from "./status.js";
import { findTicket, markFinished, viewerOf } from "./tickets.js";

/**
 * @import { Advice, Move, Viewer } from "../api/messages.js"
 * @import { Pointer } from "../types.js"
 * @import { Ticket } from "./tickets.js"
 *
 * @typedef {object} Sitting What every part of the screen works with.
 * @property {Feed} feed
 * @property {Viewer} viewer
 * @property {Ticket | undefined} ticket
 * @property {number} askedSeat The one in the address, which this browser may not hold.
 * @property {AbortSignal} signal
 */

const NOTHING_TO_TAKE_BACK = "You can take back only your moves of this turn, since the last roll or draw.";

/** @type {import("../types.js").Screen} */
export async function showMatch(root, [matchId = "", seat = "0"], signal) {
  const ticket = findTicket(matchId, Number(seat));
  const viewer = viewerOf(matchId, ticket);
  const feed = new Feed(viewer, considerateCall(signal));
  try {
    await feed.load();
    fill(root, new MatchScreen({ feed, viewer, ticket, askedSeat: Number(seat), signal }).element);
    await feed.follow();
    markFinished(matchId);
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
    const kept = ticket ? " This browser keeps your seat, in case the game comes back." : "";
    throw new Error(`This server has no such game. It may have expired, or be in another data folder.${kept}`);
  }
}

class MatchScreen {
  #sitting;
  #game;
  #playback;
  #table;
  #log;
  #status;
  #stepper = new Stepper((sequence) => this.#playback.go(sequence));
  #hintButton = html(
    "button",
    { onclick: (/** @type {Event} */ press) => this.#askForHint(press) },
    icon("ui-advised"),
    "Hint",
  );
  #takeBackButton = html("button", { onclick: (/** @type {Event} */ press) => this.#takeBack(press) }, "Take back");
  #clocks;
  #resignButton;
  #boardButton;
  #panels = html("div", { class: "panels" });
  /** @type {Advice | undefined} */
  #hint;
  #advice;
  #isWaiting = false;

  /** @param {Sitting} sitting */
  constructor(sitting) {
    const { feed, signal } = sitting;
    this.#sitting = sitting;
    this.#game = findGame(feed.match.game);
    this.#playback = new Playback(feed, (isNew) => this.#show(isNew), signal);
    this.#table = new Table(this.#game);
    this.#advice = new AdvicePanel(this.#game, "Hint", () => this.#pointAtHint());
    this.#log = new Log(this.#game);
    this.#status = new Status(this.#game, feed, this.#playback);
    this.#clocks = new Clocks(feed, signal);
    this.#boardButton = boardButton(sitting, this.#playback);
    this.#resignButton = resignButton(sitting);
    this.#hintButton.hidden = !(feed.match.allowHints && feed.match.viewer);
    feed.onChange = () => this.#playback.resume();

    const menu = html(
      "div",
      { class: "menu" },
      paceField(this.#playback),
      this.#boardButton,
      downloadButton(sitting),
      shareButton(sitting),
      this.#resignButton,
    );
    this.element = html(
      "div",
      { class: "match" },
      html("h1", { class: "offstage" }, this.#game.title),
      tableBar(this.#table, this.#status.element, this.#hintButton, this.#takeBackButton, this.#stepper.element),
      html("div", { class: "stage" }, this.#panels, this.#table.element),
      html("aside", { class: "panel journal" }, this.#advice.element, html("h2", {}, "Moves"), this.#log.element, menu),
    );
    this.#show(false);
  }

  /** The moves to offer now. */
  get #moves() {
    return this.#playback.isCaughtUp ? (this.#playback.description.legalMoves ?? []) : [];
  }

  get #whyNoMoves() {
    const { viewer, isOver } = this.#sitting.feed.match;
    if (isOver) return "The game is over.";
    if (!viewer) return "You are watching.";
    return this.#playback.isCaughtUp ? "It isn't your move." : "An earlier move is on show. Step forward to play.";
  }

  /** @param {boolean} isNew */
  #show(isNew) {
    const { match, events } = this.#sitting.feed;
    const { description, sequence, latest, isCaughtUp } = this.#playback;
    const players = playersOf(match);
    if (isNew) {
      this.#hint = undefined;
      this.#advice.clear();
    }
    // Redrawing for an event that isn't on show yet would cut the animation short.
    if (isNew || isCaughtUp) this.#showTable(isNew);
    this.#log.show(events.slice(0, sequence), players);
    this.#status.show(this.#hint && this.#hintText(this.#hint));
    this.#stepper.update(sequence, latest, 1);
    this.#hintButton.ariaDisabled = String(this.#moves.length === 0);
    this.#takeBackButton.hidden = !isForgiving(this.#game, match);
    this.#takeBackButton.ariaDisabled = String(!(isCaughtUp && match.canTakeBack));
    this.#boardButton.hidden = !allowsAnalysis(match);
    this.#resignButton.hidden =
      match.isOver || !match.viewer || !!description.snapshot?.departed?.includes(match.viewer);
    if (match.isOver) fill(this.#panels, isCaughtUp && resultPanel(match, events));
    else fill(this.#panels, spectatorsNote(this.#sitting), invitationsPanel(this.#sitting));
    if (isNew && match.isOver && isCaughtUp) this.element.scrollIntoView();
  }

  /** @param {boolean} isNew */
  #showTable(isNew) {
    /** @type {Pointer[]} */
    const pointers = this.#hintedMove ? [{ move: this.#hintedMove, kind: "advised" }] : [];
    const { match } = this.#sitting.feed;
    const setting = {
      description: this.#playback.description,
      players: playersOf(match).map((player, index) => ({ ...player, clock: this.#clocks.faces[index] })),
      ownSeat: match.viewer ?? 0,
      effects: this.#playback.event?.effects ?? [],
      moves: this.#moves,
      whyNoMoves: this.#whyNoMoves,
      isFinal: !isForgiving(this.#game, match),
      pointers,
      play: (/** @type {Move} */ move) => this.#request(() => this.#sitting.feed.play(move, this.#playback.sequence)),
    };
    this.#table.show(setting, isNew);
  }

  /** @param {Event} press */
  async #askForHint(press) {
    if (this.#moves.length === 0) return toggleTip(press, this.#whyNoMoves);
    await this.#request(async () => {
      const { advice, sequence } = await call("MatchService/GetHint", this.#sitting.viewer, this.#sitting.signal);
      if (sequence !== this.#playback.sequence || !advice?.move) return;
      this.#hint = advice;
      this.#advice.clear();
      this.#advice.show(advice, playersOf(this.#sitting.feed.match));
      this.#pointAtHint();
      this.#table.reveal();
    });
  }

  /** @param {Event} press */
  async #takeBack(press) {
    const { feed } = this.#sitting;
    if (this.#moves.length === 0) return toggleTip(press, this.#whyNoMoves);
    if (!feed.match.canTakeBack) return toggleTip(press, NOTHING_TO_TAKE_BACK);
    await this.#request(() => feed.takeBack(this.#playback.sequence));
  }

  /** The one that the person has opened, and otherwise the best. */
  get #hintedMove() {
    return this.#hint && (this.#advice.move ?? this.#hint.move);
  }

  #pointAtHint() {
    this.#show(false);
    if (this.#hintedMove) this.#table.choose(this.#game.choiceOf(this.#hintedMove));
  }

  /** @param {Advice} advice */
  #hintText({ candidates = [] }) {
    const move = this.#hintedMove ?? {};
    const candidate = candidates.find((each) => each.move?.notation === move.notation) ?? {};
    const outlook = outlookOf(candidate, this.#sitting.feed.match.seats?.length ?? 0);
    const why = html("button", { class: "why", onclick: () => this.#advice.element.scrollIntoView() }, "Why?");
    return [`Hint: ${this.#game.nameMove(move)} (${outlook}) `, why];
  }

  /**
   * Makes one call at a time: what is pressed while a move is on its way is dropped.
   * @param {() => Promise<void>} send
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
