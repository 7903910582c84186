/** The AI's advice on the position on show, as it deepens. */

import { stream } from "../api/connect.js";
import { AdvicePanel, outlookOf } from "../ui/advice.js";
import { fill, html } from "../ui/dom.js";
import { memory, remembering } from "../ui/memory.js";
import { explain } from "../ui/notices.js";
import { nameTag, seatBadge } from "../ui/seats.js";
import { percent } from "../ui/words.js";

/**
 * @import { Advice, Belief, Move, Position } from "../api/messages.js"
 * @import { Player, Pointer } from "../types.js"
 * @import { Desk } from "./screen.js"
 */

/** A board that is left open must not keep the server thinking. */
const THINKING_MS = 8000;
const LIKELY_CARDS = 8;
const RANKS = /** @type {const} */ (["no-1", "no-2", "no-3"]);

export class Analysis {
  #desk;
  #onChange;
  #panel;
  #switch = remembering(html("input", { type: "checkbox", checked: true }), "board.analysis", memory);
  #note = html("small");
  #longer = html("button", { hidden: true, onclick: () => this.#run(true) }, "Think longer");
  #beliefs = html("div", { class: "beliefs" });
  #running = new AbortController();
  /** @type {{ position: Position, players: Player[] } | undefined} */
  #subject;
  /** @type {Advice} */
  #advice = {};

  /**
   * @param {Desk} desk
   * @param {() => void} onChange
   * @param {() => void} onPick The person opened another candidate.
   */
  constructor(desk, onChange, onPick) {
    this.#desk = desk;
    this.#onChange = onChange;
    this.#panel = new AdvicePanel(desk.game, "Leading moves", onPick);
    this.#switch.addEventListener("change", () => {
      this.follow(this.#subject);
      onChange();
    });
    const header = html("header", {}, html("label", { class: "check" }, this.#switch, "Analysis"), this.#longer);
    this.element = html("div", { class: "analysis" }, header, this.#note, this.#panel.element, this.#beliefs);
  }

  get #leaders() {
    return (this.#advice.candidates ?? []).filter(({ turn }) => turn);
  }

  get #open() {
    return this.#leaders.find(({ move }) => move === this.#panel.move);
  }

  /** The open candidate, with its chances in words. */
  get lead() {
    const open = this.#open;
    return open?.move && { move: open.move, outlook: outlookOf(open, this.#subject?.players.length ?? 0) };
  }

  /** @returns {Pointer[]} A star on the open candidate, dots on the rest of its plan, and the others' ranks. */
  get pointers() {
    const open = this.#open;
    /** @type {(move: Move, kind: Pointer["kind"]) => Pointer} */
    const pointer = (move, kind) => ({ move, kind });
    return [
      ...this.#leaders.map((each, rank) =>
        pointer(each.move ?? {}, each === open ? "advised" : (RANKS[rank] ?? "no-3")),
      ),
      ...(open?.turn?.moves ?? []).slice(1).map((move) => pointer(move, "planned")),
    ];
  }

  /** @param {{ position: Position, players: Player[] } | undefined} subject None if no seat is to move. */
  follow(subject) {
    this.#subject = subject;
    this.#advice = {};
    this.#panel.clear();
    fill(this.#beliefs);
    this.#run(false);
  }

  /** @param {boolean} isLong It runs to the server's limit on time. */
  async #run(isLong) {
    this.#running.abort();
    const running = new AbortController();
    this.#running = running;
    this.#longer.hidden = true;
    const subject = this.#switch.checked && this.#subject;
    fill(this.#note, subject ? "Thinking…" : "");
    if (!subject) return;
    const signal = AbortSignal.any([running.signal, this.#desk.signal]);
    const request = { position: subject.position, explain: true, includeBeliefs: true, reportInterval: "0.5s" };
    try {
      for await (const { advice = {}, isFinal } of stream("AdvisorService/Analyze", request, signal)) {
        if (signal.aborted) return;
        const isEnough = !isLong && 1000 * Number.parseFloat(advice.time ?? "0") >= THINKING_MS;
        this.#show(advice, subject.players, !isFinal && !isEnough);
        if (!isEnough || isFinal) continue;
        this.#longer.hidden = false;
        running.abort();
      }
    } catch (error) {
      if (!signal.aborted) fill(this.#note, explain(error));
    }
  }

  /**
   * @param {Advice} advice
   * @param {Player[]} players
   * @param {boolean} isGoingOn
   */
  #show(advice, players, isGoingOn) {
    this.#advice = advice;
    this.#panel.show(advice, players);
    const depth = advice.isExact ? "Solved to the end" : `${(advice.iterations ?? 0).toLocaleString("en")} iterations`;
    fill(this.#note, isGoingOn ? `Thinking… ${depth}` : depth);
    fill(
      this.#beliefs,
      (advice.beliefs ?? []).map((belief) => this.#likelyCards(belief, players)),
    );
    this.#onChange();
  }

  /**
   * @param {Belief} belief
   * @param {Player[]} players
   */
  #likelyCards({ seat = 0, cards = [] }, players) {
    const items = cards.slice(0, LIKELY_CARDS).map(({ card = "", probability = 0 }) => {
      const { name, art } = this.#desk.game.editor.faceOfCard(card, this.#desk.cards);
      const chance = percent(probability);
      return html("li", { title: name }, art, html("span", { class: "offstage" }, name), chance);
    });
    const heading = html("h3", {}, seatBadge(seat), " Likely cards of ", nameTag(players[seat - 1]?.name));
    return items.length > 0 && html("section", {}, heading, html("ul", {}, items));
  }
}
