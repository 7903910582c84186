/** A match as the server has it, kept up to date through any loss of the connection. */

import { hasCode } from "../api/errors.js";

/**
 * @import { PatientCall } from "../api/connect.js"
 * @import { Calls, Match, MatchEvent, Move, Viewer } from "../api/messages.js"
 */

const LONGEST_PAGE = 500;
const WAIT = "25s";
/** How many tables are fetched at once for somebody who steps back through the game. */
const TABLES_AT_ONCE = 20;

export class Feed {
  /** @type {Match} The match after the last of `events`. */
  match = {};
  /** When `match` arrived, in milliseconds: its clocks were read then. */
  readAt = 0;
  /** @type {MatchEvent[]} Event number N is at index N - 1. */
  events = [];
  onChange = () => {};
  #viewer;
  #call;

  /**
   * @param {Viewer} viewer
   * @param {PatientCall} call
   */
  constructor(viewer, call) {
    this.#viewer = viewer;
    this.#call = call;
  }

  /** Fetches the match so far, without the table after each event. */
  async load() {
    await this.#catchUp({ pageSize: LONGEST_PAGE });
  }

  /** Fetches events as they happen, until the match is over. */
  async follow() {
    while (!this.match.isOver) {
      await this.#catchUp({ includeDescriptions: true, wait: WAIT });
    }
  }

  /**
   * Makes sure that an event has its table.
   * @param {number} sequence
   */
  async describe(sequence) {
    if (this.events[sequence - 1]?.description) return;
    const afterSequence = Math.max(0, sequence - TABLES_AT_ONCE / 2);
    const page = { ...this.#viewer, afterSequence, pageSize: TABLES_AT_ONCE, includeDescriptions: true };
    const { events = [] } = await this.#call("MatchService/ListEvents", page);
    this.#store(events.filter(({ sequence = 0 }) => sequence <= this.events.length));
  }

  /**
   * @param {Move} move
   * @param {number} sequence The event that the player saw last.
   */
  async play({ notation }, sequence) {
    const request = { ...this.#viewer, sequence, move: { notation }, includeDescriptions: true };
    try {
      this.#accept(await this.#call("MatchService/PlayMove", request));
    } catch (error) {
      throw hasCode(error, "aborted") ? new Error("The game had moved on, so that move wasn't played.") : error;
    }
  }

  /** @param {number} sequence The event that the player saw last. */
  async takeBack(sequence) {
    const request = { ...this.#viewer, sequence, includeDescriptions: true };
    try {
      this.#accept(await this.#call("MatchService/TakeBack", request));
    } catch (error) {
      throw hasCode(error, "aborted") ? new Error("The game had moved on, so nothing was taken back.") : error;
    }
  }

  /** @param {Calls["MatchService/ListEvents"][0]} request */
  async #catchUp(request) {
    for (let isBehind = true; isBehind; ) {
      const page = { ...this.#viewer, ...request, afterSequence: this.events.length };
      // After a loss the call doesn't wait for an event, so that the notice of the loss goes at once.
      const reply = await this.#call("MatchService/ListEvents", page, () => delete page.wait);
      this.#accept(reply);
      isBehind = (reply.match?.sequence ?? 0) > this.events.length;
    }
  }

  /** @param {{ events?: MatchEvent[], match?: Match }} reply Replies overlap, and may overtake each other. */
  #accept({ events = [], match = {} }) {
    this.#store(events);
    if ((match.sequence ?? 0) !== this.events.length) return;
    const isNews = match.sequence !== this.match.sequence;
    this.match = match;
    this.readAt = performance.now();
    const last = this.events.at(-1);
    if (last) last.description ??= match.description;
    if (isNews) this.onChange();
  }

  /** @param {MatchEvent[]} events */
  #store(events) {
    for (const event of events) {
      const index = (event.sequence ?? 0) - 1;
      if (index <= this.events.length) this.events[index] = event;
    }
  }
}
